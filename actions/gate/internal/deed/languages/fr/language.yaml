# French. ../../README.md explains the keys.
scripts: [Latin]
letters: àâçéèêëîïôùûüÿœ
verb: first
money:
  currencies: {fcfa: XOF, pièces: XXX}
  multipliers: {millions: 1000000}
