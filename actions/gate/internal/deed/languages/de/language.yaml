# German. ../../README.md explains the keys.
scripts: [Latin]
letters: äöüßé
verb: either
money:
  currencies: {euro: EUR, franken: CHF}
  multipliers: {tsd.: 1000, mio.: 1000000}
