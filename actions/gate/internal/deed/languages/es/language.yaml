# Spanish. ../../README.md explains the keys.
scripts: [Latin]
letters: áéíóúüñºª
verb: first
money:
  currencies: {euro: EUR, dólares: USD, s/: PEN, s/.: PEN, soles: PEN, mx$: MXN, col$: COP, monedas: XXX}
  multipliers: {mil: 1000, millones: 1000000}
  dotted: [COP]
