# Portuguese. ../../README.md explains the keys.
scripts: [Latin]
letters: áàâãçéêíóôõúºª
verb: first
money:
  currencies: {reais: BRL, moedas: XXX}
  multipliers: {mil: 1000, milhões: 1000000}
  dotted: [BRL]
