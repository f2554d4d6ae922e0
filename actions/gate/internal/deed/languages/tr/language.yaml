# Turkish. ../../README.md explains the keys.
scripts: [Latin]
letters: çğıiöşüâîû
verb: last
money:
  currencies: {tl: TRY, lira: TRY}
  multipliers: {bin: 1000, milyon: 1000000}
  dotted: [TRY]
