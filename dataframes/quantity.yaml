description: A number with a unit of measure. Given a `unit`, it converts to that unit and passes over other dimensions.
type: quantity
values:
  - >-
    (?x) (?<![\w.,]) \d+\ ? (?:
    (?:ft\.?|feet|foot|['′]),?\ ? \d\d?(?:\.\d)? (?: \ ?(?:in(?:ch(?:es)?)?\b|["″]) | (?=$|[,;)]|\.(?!\d)|\ tall) )
    | (?:lbs?\.?|pounds?),?\ ? \d\d?\ ?(?:oz|ounces?)\b
    | (?:st|stone),?\ ? \d\d? (?: \ ?(?:lbs?|pounds?)\b | $ )
    | m\ \d\d?\ ?cm\b | (?<=\b[12])m\d\d\b )
  - '(?<=\dx){digits} ?{units}'
  - '(?<![\w.,/-](?<!\dx)){digits}(?=(?:(?:[-–]| to ){digits}|(?: ?[x×] ?{digits})+) ?{units}(?<! in| t))'
  - pattern: '{number}(?: ?[kK] |[ -])?{units}(?![\d²³]|/(?:{units}|s\b|h\b|min\b))(?<!"[\d.,]+")'
    except: '\d (?:in|t|bar)$'   # more often words than units
  - '{number} in(?=$|[,;)]|\.$| [x×] \d)'
  - pattern: '{number}(?!\w| ?{units}(?<! in)| (?!ish|max|min|est|avg|each|only|in$)\pL{1,4}\.?$)'
    weak: true
examples:
  - {text: 9.5 kg, value: 9.5 kg}
  - {text: 45k miles, value: 45000 mi}
  - {text: 120m2, value: 120 m²}
  - {text: '2 in, or so', value: 2 in}
  - {text: 15-inch, value: 15 in}
  - {text: 6 ft 2 in, value: 74 in}
  - {text: 5ft 11, value: 71 in}
  - {text: 11st 4lb, value: 158 lb}
  - {text: '2 lbs., 3 oz.', value: 35 oz}
  - {text: 1m80, value: 180 cm}
  - {text: 10 to 12 ft, value: 10 ft}
  - {text: 3x4 ft, value: 3 ft}
counter_examples: [many miles, 5 m/h, 100 Mbps]
