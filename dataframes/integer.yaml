description: A whole number. Any text is full of them, so one needs a keyword, a label or a context.
type: integer
values:
  - pattern: '(?<!\d[eE][-+]|[\w$€£]|\d[.,:/''’-])(?:(?<!\S)[-−]|(?<=^|: |\()–)?(?:{digits})(?:[kM]\b| (?=\pL{3}){multipliers})?(?![.,:/''’-]?\d|[eE][-+]?\d)'
    weak: true
  - pattern: '(?i)(?<!ty[ -]|(?:hundred|thousand)(?: and)? )\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b(?! (?:hundred|thousand|million|dozen))'
    weak: true
examples:
  - {text: '7,100', value: 7100}
  - {text: '72.000', value: 72000}
  - {text: "1'234", value: 1234}
  - {text: 45k, value: 45000}
  - {text: three, value: 3}
  - {text: 2 million, value: 2000000}
counter_examples: [two hundred, '2.5', '10:30', A4, 03/04/2021]
