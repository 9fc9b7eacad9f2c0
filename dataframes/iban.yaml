description: An international bank account number, of its country's length and with right check digits.
keywords: [iban, account, account number, bank account, konto, compte, cuenta]
# After the country and two check digits, each country of the IBAN registry has a fixed number of characters.
pattern: >-
  (?xi) (?<![\pL\d]) (?:
  (?:NO) \d\d (?:[\ -]?[A-Z\d]){11}
  | (?:BE) \d\d (?:[\ -]?[A-Z\d]){12}
  | (?:DK|FI|FK|FO|GL|NL|SD) \d\d (?:[\ -]?[A-Z\d]){14}
  | (?:MK|SI) \d\d (?:[\ -]?[A-Z\d]){15}
  | (?:AT|BA|EE|KZ|LT|LU|MN|XK) \d\d (?:[\ -]?[A-Z\d]){16}
  | (?:CH|HR|LI|LV) \d\d (?:[\ -]?[A-Z\d]){17}
  | (?:BG|BH|CR|DE|GB|GE|IE|ME|RS|VA) \d\d (?:[\ -]?[A-Z\d]){18}
  | (?:AE|GI|IL|IQ|OM|SO|TL) \d\d (?:[\ -]?[A-Z\d]){19}
  | (?:AD|CZ|ES|MD|PK|RO|SA|SE|SK|TN|VG) \d\d (?:[\ -]?[A-Z\d]){20}
  | (?:LY|PT|ST) \d\d (?:[\ -]?[A-Z\d]){21}
  | (?:IS|TR) \d\d (?:[\ -]?[A-Z\d]){22}
  | (?:BI|DJ|FR|GR|IT|MC|MR|SM) \d\d (?:[\ -]?[A-Z\d]){23}
  | (?:AL|AZ|BY|CY|DO|GT|HN|HU|LB|NI|PL|SV) \d\d (?:[\ -]?[A-Z\d]){24}
  | (?:BR|EG|PS|QA|UA) \d\d (?:[\ -]?[A-Z\d]){25}
  | (?:JO|KW|MU|YE) \d\d (?:[\ -]?[A-Z\d]){26}
  | (?:MT|SC) \d\d (?:[\ -]?[A-Z\d]){27}
  | (?:LC) \d\d (?:[\ -]?[A-Z\d]){28}
  | (?:RU) \d\d (?:[\ -]?[A-Z\d]){29}
  ) (?![\pL\d])
checksum: iban
examples:
  - {text: pay to GB82 WEST 1234 5698 7654 32 by May, value: GB82 WEST 1234 5698 7654 32}
  - {text: BE68 5390 0754 7034 BIC GEBABEBB, value: BE68 5390 0754 7034}
  - {text: 'IBAN:DE89370400440532013000', value: DE89370400440532013000}
counter_examples: [GB82 WEST 1234 5698 7654 33, DE89 3704 0044 0532 0130]
