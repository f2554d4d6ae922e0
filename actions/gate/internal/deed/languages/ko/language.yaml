# Korean. ../../README.md explains the keys.
scripts: [Hangul]
verb: last
money:
  currencies: {원: KRW, 달러: USD, 코인: XXX}
  multipliers: {천: 1000, 만: 10000, 억: 100000000}
