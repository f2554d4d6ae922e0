# Italian. ../../README.md explains the keys.
scripts: [Latin]
letters: àèéìòù
verb: first
money:
  currencies: {euro: EUR, monete: XXX}
  multipliers: {mila: 1000, milioni: 1000000}
