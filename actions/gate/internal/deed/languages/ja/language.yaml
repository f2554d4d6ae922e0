# Japanese. ../../README.md explains the keys.
scripts: [Han, Hiragana, Katakana]
verb: last
money:
  currencies: {円: JPY, ドル: USD, ユーロ: EUR, コイン: XXX}
  multipliers: {万: 10000, 億: 100000000}
