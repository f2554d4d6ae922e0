# Ukrainian. ../../README.md explains the keys.
scripts: [Cyrillic]
letters: абвгґдеєжзиіїйклмнопрстуфхцчшщьюя
verb: first
money:
  currencies: {грн: UAH, грн.: UAH, гривень: UAH, гривні: UAH}
  multipliers: {тис: 1000, тис.: 1000}
