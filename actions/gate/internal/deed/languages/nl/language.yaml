# Dutch. ../../README.md explains the keys.
scripts: [Latin]
letters: éëïèöü
verb: either
money:
  currencies: {euro: EUR}
  multipliers: {miljoen: 1000000}
