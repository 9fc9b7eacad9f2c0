description: A payment card's number, with an issuer's first digits and a right check digit.
keywords: [card, card number, credit card, debit card, visa, mastercard, amex, kreditkarte, carte bancaire, tarjeta]
# A spreadsheet takes one for a number, and may save it in thousands or with ".0".
pattern: >-
  (?x) (?<![\pL\d]|\d[.-]|\b0,) (?:
  (?:4\d{3}|5[0-8]\d\d|2[2-7]\d\d|35\d\d|6\d{3}) (?:\d{12}(?:\d{3})? | (?:\ \d{4}){3} | (?:-\d{4}){3})
  | 3[47]\d\d [\ -]?\d{6} [\ -]?\d{5}
  | 3[068]\d\d [\ -]?\d{6} [\ -]?\d{4}
  | [45] (?:(?:,\d{3}){5} | (?:\.\d{3}){5} | (?:\ \d{3}){5}) (?!,\d{3})
  ) (?![\pL\d]|(?!\.0+\b)[.-]\d|\ \d{4}\ \d{4})
checksum: luhn
examples:
  - {text: Visa 4111 1111 1111 1111 12/29, value: 4111 1111 1111 1111}
  - {text: 5555-5555-5555-4444, value: 5555-5555-5555-4444}
  - {text: 3782 822463 10005, value: 3782 822463 10005}
  - {text: '4,111,111,111,111,111', value: '4,111,111,111,111,111'}
  - {text: '4111111111111111.0', value: '4111111111111111'}
counter_examples: [4111 1111 1111 1112, '0.4111111111111111', 1234 5678 9012 3452]
