# Arabic. ../../README.md explains the keys.
scripts: [Arabic]
letters: ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي
verb: first
money:
  currencies: {ر.س: SAR, ر.س.: SAR, ريال: SAR, د.إ: AED, د.إ.: AED, درهم: AED, ج.م: EGP, ج.م.: EGP, جنيه: EGP,
    ر.ق: QAR, دولار: USD, يورو: EUR}
  multipliers: {ألف: 1000, آلاف: 1000, مليون: 1000000}
