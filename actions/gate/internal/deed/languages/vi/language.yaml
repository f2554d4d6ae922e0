# Vietnamese. ../../README.md explains the keys.
scripts: [Latin]
letters: àáâãèéêìíòóôõùúýăđĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ
verb: first
money:
  currencies: {đ: VND, đồng: VND, vnđ: VND, xu: XXX}
  multipliers: {nghìn: 1000, ngàn: 1000, triệu: 1000000, tr: 1000000, tỷ: 1000000000}
  dotted: [VND]
