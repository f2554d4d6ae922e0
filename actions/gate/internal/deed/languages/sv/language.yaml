# Swedish. ../../README.md explains the keys.
scripts: [Latin]
letters: åäöé
verb: first
money:
  currencies: {kr: SEK, kr.: SEK, kronor: SEK}
  multipliers: {tkr: 1000}
  dotted: [SEK]
