description: A sum with its currency. A bare number needs a keyword or a label.
type: money
keywords: [price, cost, amount, preis, prix, precio, prezzo]
less: [cheap, inexpensive, affordable]
more: [expensive, pricey, costly, dear]
values:
  - pattern: '(?:(?<!\S)[-−])?{currencies}\.? ?[-−]?(?:{digits}|\.\d\d)(?:[.,][-–](?!\d)|[kKmM]\b| (?i:million|billion|mio|bn|lakhs?|crores?)\b)?(?![.,]?\d)(?: (?:USD|CAD|AUD|NZD|MXN)\b)?'
  - pattern: '(?<![\w$€£]|\d[.,:/''’])(?:(?<!\S)[-−])?{digits}(?:[.,][-–]|[kK]| (?i:million|mio\.?|billion|bn))? ?{currencies}(?:(?<=\d€)\d\d\b)?(?!\.? ?\d(?<![€₽łč] \d))'
  - pattern: '(?<![\w$.,])\d{1,3}(?:\.\d\d?)? ?¢'
  - pattern: '(?<![\w$€£]|\d[.,:/''’-])(?:(?<!\S)[-−])?(?:(?<!\S)\.\d\d|{digits})[kK]?(?![.,:/-]?\d|\w| ?[%¢])'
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
counter_examples: [15%, A4]
