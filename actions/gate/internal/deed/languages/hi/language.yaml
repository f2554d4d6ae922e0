# Hindi. ../../README.md explains the keys.
scripts: [Devanagari]
letters: अआइईउऊऋएऐऑओऔकखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसहऍ
verb: last
money:
  currencies: {रु: INR, रु.: INR, रुपये: INR, रुपए: INR, रुपया: INR}
  multipliers: {हज़ार: 1000, हजार: 1000, लाख: 100000, करोड़: 10000000}
