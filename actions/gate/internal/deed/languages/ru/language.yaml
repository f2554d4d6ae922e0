# Russian. ../../README.md explains the keys.
scripts: [Cyrillic]
letters: абвгдеёжзийклмнопрстуфхцчшщъыьэюя
verb: first
money:
  currencies: {руб: RUB, руб.: RUB, рубль: RUB, рубля: RUB, рублей: RUB, тенге: KZT, монет: XXX}
  multipliers: {тыс: 1000, тыс.: 1000, млн: 1000000}
