# Hebrew. ../../README.md explains the keys.
scripts: [Hebrew]
verb: first
money:
  currencies: {ש״ח: ILS, 'ש"ח': ILS, שח: ILS, שקל: ILS, שקלים: ILS, דולר: USD}
  multipliers: {אלף: 1000, מיליון: 1000000}
