# Polish. ../../README.md explains the keys.
scripts: [Latin]
letters: ąćęłńóśźż
verb: first
money:
  currencies: {zł: PLN, złotych: PLN}
  multipliers: {tys.: 1000, mln: 1000000}
  dotted: [PLN]
