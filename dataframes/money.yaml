description: A sum with its currency. A bare number needs a keyword or a label.
type: money
keywords: [price, cost, amount, preis, prix, precio, prezzo]
less: [cheap, inexpensive, affordable]
more: [expensive, pricey, costly, dear]
values:
  - pattern: '(?:(?<!\S)[-−]|(?<=^|: |\()–)?{currencies}\.? ?[-−]?(?:{digits}|\.\d\d)(?:[.,][-–](?!\d)|(?: (?=\pL\pL))?(?:{multipliers}|MM\b|mil\b)|B\b|[万萬億亿]|(?<=(?:₹|Rs\.?|INR) ?[\d.,]+) ?(?:Cr|L|[Ll]acs?)\b)?(?![.,]?\d)(?: (?:USD|CAD|AUD|NZD|MXN)\b)?'
  - pattern: '(?<![\w$€£]|\d[.,:/''’])(?:(?<!\S)[-−]|(?<=^|: |\()–)?{digits}(?:(?:[.,][-–]|[kK]| ?{multipliers}(?:\.| de| di| d[''’](?=e))?)? ?{currencies}|[万萬億亿][円元])(?:(?<=\d€)\d\d\b)?(?!\.? ?\d(?<![€₽łč] \d))'
  - pattern: '(?<![\w$€£.,:/-]){digits}(?=(?:[-–]| bis ){digits}[kK]? ?(?:€|EUR\b|[Ee]uros?\b|zł|kr\b|Kč|CHF\b)(?! ?\d))'
  - pattern: '(?<![\w$.,])\d{1,3}(?:\.\d\d?)? ?(?:¢|cents\b|pence\b)'
  - {pattern: '(?<![\w$€£.,:])\d\d?p\b(?!\.m)', weak: true}
  - pattern: '(?<![\w$€£]|\d[.,:/''’-])(?:(?<!\S)[-−]|(?<=^|: |\()–)?(?:(?<!\S)\.\d\d|{digits})(?:[kK]| (?=\pL{3}){multipliers})?+(?![.,:/-]?\d|\w| ?[%¢]| \w?€| mil\b)'
    weak: true
examples:
  - {text: '$450.50', value: 450.50 $}
  - {text: '1.234,50 €', value: 1234.50 EUR}
  - {text: "CHF 1'234.50", value: 1234.50 CHF}
  - {text: '12 500 zł', value: 12500 PLN}
  - {text: '€ 49,-', value: 49 EUR}
  - {text: '$9.9k', value: 9900 $}
  - {text: '£1.2 million', value: 1200000 GBP}
  - {text: 'Rs. 1,50,000', value: 150000 Rs}
  - {text: '$450¹', value: 450 $}
  - {text: '2012 $7,100', value: 7100 $}
  - {text: '$-5.00', value: -5.00 $}
  - {text: 12€50, value: 12.50 EUR}
  - {text: '.50', value: 0.50}
  - {text: 99¢, value: 0.99 $}
  - {text: 5 bn $, value: 5000000000 $}
  - {text: $1.5B, value: 1500000000 $}
  - {text: $1.2 MM, value: 1200000 $}
  - {text: 2 Mrd. €, value: 2000000000 EUR}
  - {text: 300 k€, value: 300000 EUR}
  - {text: 3 millones de euros, value: 3000000 EUR}
  - {text: 500 тыс. руб., value: 500000 RUB}
  - {text: 5万円, value: 50000 JPY}
  - {text: ₹1.2 Cr, value: 12000000 INR}
  - {text: 50p, value: 0.50 GBP}
  - {text: $50-60k, value: 50000 $}
  - {text: $1-2 million, value: 1000000 $}
  - {text: 50-60k €, value: 50000 EUR}
  - {text: $500-2k, value: 500 $}
counter_examples: [15%, A4, R$ 5 mil]
