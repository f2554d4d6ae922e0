# Czech. ../../README.md explains the keys.
scripts: [Latin]
letters: áčďéěíňóřšťúůýž
verb: either
money:
  currencies: {kč: CZK, korun: CZK}
  multipliers: {tis.: 1000}
  dotted: [CZK]
