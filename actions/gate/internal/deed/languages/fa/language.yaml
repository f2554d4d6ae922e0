# Persian. ../../README.md explains the keys.
scripts: [Arabic]
letters: ءآأؤئابپتثجچحخدذرزژسشصضطظعغفقکگلمنهویۀ
verb: either
money:
  currencies: {ریال: IRR, تومان: IRT, تومن: IRT, دلار: USD, سکه: XXX}
  multipliers: {هزار: 1000, میلیون: 1000000}
  dotted: [IRR, IRT]
