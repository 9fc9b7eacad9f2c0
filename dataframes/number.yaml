description: A number, with the decimal and grouping marks of any locale, or a fraction.
type: number
values:
  - pattern: '(?<!\d[eE][-+]|[\w$€£.]|\d[,:/''’-])(?:(?<!\S)[-−]|(?<=^|: |\()–)?(?:\d+ ?[¼-¾⅐-⅞]|[¼-¾⅐-⅞]|\d+ [1-7]/[2348]|{digits}(?: (?=\pL{3}){multipliers}| ?[x×] ?10(?:\^-?\d+|⁻?[⁰¹²³⁴-⁹]+))?|\.\d+)(?![.,:/''’-]?\d|[eE][-+]?\d)'
    weak: true
examples:
  - {text: '1.234,50', value: 1234.50}
  - {text: '1,234.50', value: 1234.50}
  - {text: '27,80', value: 27.80}
  - {text: '-3.5', value: -3.5}
  - {text: 1 1/2, value: 1.5}
  - {text: 1.2×10³, value: 1200}
  - {text: 2.5 million, value: 2500000}
counter_examples: ['1.2.3', '10:30']
