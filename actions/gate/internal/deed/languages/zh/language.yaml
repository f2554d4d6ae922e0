# Chinese. Texts are compared in simplified characters, so one list serves both scripts.
# ../../README.md explains the keys.
scripts: [Han, Bopomofo]
verb: first
money:
  currencies: {
    人民币: CNY, 元: CNY, 块: CNY, 美元: USD, 港元: HKD, 港币: HKD, 欧元: EUR, 日元: JPY, 英镑: GBP, 新台币: TWD, 台币: TWD,
    金币: XXX, 书币: XXX, 钻石: XXX, 点券: XXX, 抖币: XXX, 元宝: XXX,
  }
  multipliers: {百: 100, 千: 1000, 万: 10000, w: 10000, 百万: 1000000, 千万: 10000000, 亿: 100000000}
