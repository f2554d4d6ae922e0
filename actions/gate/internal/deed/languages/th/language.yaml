# Thai. ../../README.md explains the keys.
scripts: [Thai]
verb: first
money:
  currencies: {บาท: THB, เหรียญ: XXX}
  multipliers: {พัน: 1000, หมื่น: 10000, แสน: 100000, ล้าน: 1000000}
