# English. ../../README.md explains the keys.
scripts: [Latin]
letters: é
verb: first
everywhere: true
money:
  currencies: {dollars: USD, euros: EUR, yuan: CNY, credit: XXX, credits: XXX, coins: XXX, gems: XXX, tokens: XXX}
  multipliers: {k: 1000, m: 1000000, million: 1000000}
