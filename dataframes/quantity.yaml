description: A number with a unit of measure. Given a `unit`, it converts to that unit and passes over other dimensions.
type: quantity
values:
  - '(?<![\w.,])\d+ ?(?:(?:ft\.?|feet|foot|[''′]),? ?\d\d?(?:\.\d)? ?(?:in(?:ch(?:es)?)?\b|["″])|(?:lbs?|pounds?),? ?\d\d? ?(?:oz|ounces?)\b|m \d\d? ?cm\b)'
  - pattern: '{number}(?: ?[kK] |[ -])?{units}(?![\d²³])(?<!"[\d.,]+")'
    except: '\d (?:in|t|bar)$'   # more often words than units
  - '{number} in(?=$|[,;)]|\.$| [x×] \d)'
  - pattern: '{number}(?!\w| ?{units}(?<! in))'
    weak: true
examples:
  - {text: 9.5 kg, value: 9.5 kg}
  - {text: 45k miles, value: 45000 mi}
  - {text: 120m2, value: 120 m²}
  - {text: '2 in, or so', value: 2 in}
  - {text: 15-inch, value: 15 in}
  - {text: 6 ft 2 in, value: 74 in}
counter_examples: [many miles]
