description: A year. Two digits are read as 1950 to 2049, unless a `range` wants another century.
type: year
less: [old, early]
more: [new, recent, late, young, modern]
values:
  - pattern: '(?<![\w$€£#]|[$€£] |\d[.,:/]|\d{3}-(?<!(?:1[5-9]|20)\d\d-))(?:1[5-9]|20)\d\d(?!\w|[.,:/]\d|-\d\d?-| ?[€%])'
  - pattern: '(?<!\w)[''’‘]\d\d(?![\w''’])'
examples:
  - {text: built in 1998., value: 1998}
  - {text: "a '72 model", value: 1972}
counter_examples: ['$2000', 03/04/2021, 555-1999, '12000']
