description: >-
  A code with at least one digit. It stays text, with its leading zeros. Unless it is as plain a code as AB-2041,
  it needs a keyword or a label.
type: text
keywords: [id, number, 'no', code, ref, reference, '#']
values:
  - '(?<![\w./$€£-])(?!{currencies})(?:[A-Z]{2,6}-?\d{3}|^[A-Z]{2,5} \d{3}(?=\w?(?:[.:]|, |$)| [-–—]))[A-Z\d]*+(?:[/-][A-Z\d]++)*+(?!\w|[.,]\d)'
  - '(?<![\w./$€£-])\d{2,4}/\d{4,6}/[A-Z]{1,5}(?![\w/])'
  - pattern: '(?<![\w./$€£-])(?:(?<=^|[:,] |\b(?:and|or) )[A-Z]{1,5} |(?!{currencies})[A-Z]{2,5} (?=\d{3}\b)|(?:[A-Za-z]+[._/-]?){0,3})(?:\d{4}(?: \d{4}){2,5}\b|\d[A-Za-z\d]*+(?:[._/:-][A-Za-z\d]++)*+)(?!,\d)'
    weak: true
examples:
  - {text: '007', value: '007'}
  - {text: 'order AB-2041/7.', value: AB-2041/7}
  - {text: 'see 25/00455/FUL.', value: 25/00455/FUL}
  - {text: 7749 2210 3385, value: 7749 2210 3385}
  - {text: 'BIO 101', value: BIO 101}
counter_examples: [none, '$40']
