# Indonesian. ../../README.md explains the keys.
scripts: [Latin]
letters: é
verb: first
money:
  currencies: {rp: IDR, rp.: IDR, rupiah: IDR, koin: XXX}
  multipliers: {rb: 1000, ribu: 1000, jt: 1000000, juta: 1000000}
  dotted: [IDR]
