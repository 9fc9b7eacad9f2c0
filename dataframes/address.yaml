description: A street address, with its town and postal code where they follow on the same line.
type: text
keywords: [address, location, where]
values:
  - >-
    (?x) (?: (?<![\w$€£.,:/-]) \d{1,6}[A-Za-z]?(?:-\d+)? ,?\ (?: (?:[\p{Lu}][\w'’.-]*|\d+(?:st|nd|rd|th))\ ){1,4}
    (?i: street|avenue|road|boulevard|drive|lane|way|court|place|square|terrace|parkway|highway|close|crescent|circle|trail|plaza|row|gardens
    |pike|turnpike|freeway|expressway|alley|loop|mews|wharf|quay|parade
    | (?:st|ave|rd|blvd|dr|ln|ct|pl|sq|pkwy|hwy)(?:\.(?=,|\ (?:[NSEW]{1,2}\b|\#|Suite|Ste|Apt|Unit)))? ) (?!\w) (?:\ [NSEW]{1,2}\b | (?<=(?:County|State)\ \w+)\ \d{1,4}\b)? | \bP\.?\ ?O\.?\ Box\ \d+ )
    (?: ,?\ (?:Suite|Ste\.?|Apt\.?|Unit|Floor|\#)\ ?[\w-]+ )?
    (?: \.?,?(?:\ \p{Lu}[\pL.'’-]+,?){1,4}? \ (?: [A-Z]{2},?\ \d{5}(?:-\d{4})? | [A-Z]{1,2}\d[A-Z\d]?\ \d[A-Z]{2} | [A-Z]{2}\ [A-Z]\d[A-Z]\ \d[A-Z]\d | (?<=,\ )[A-Z]{2} | \d{5} ) (?!\w) )?
  - >-
    (?x) \b (?: (?:\p{Lu}[\pL-]+\ )?? \p{Lu}[\pL-]*? (?:[sS]tra(?:ße|sse)|[sS]tr\.|weg|platz|gasse|allee|straat|laan|gatan|vej) \ \d{1,4}[a-z]?
    | \d{1,4},?\ (?i:rue|avenue|boulevard|chemin|quai|allée) (?:\ (?:de|du|des|la))* (?:\ (?:[dl]['’])?\p{Lu}[\pL-]+){1,3}
    | (?:Via|Viale|Piazza|Calle|Avenida|Rua) (?:\ (?:de|del|della|da|do|la))* (?:\ \p{Lu}\pL+){1,3} ,?\ \d{1,4} ) (?!\w)
    (?: ,?\ \d{4,5}(?:\ [A-Z]{2})? (?:\ \p{Lu}[\pL-]+){1,2} )?
  - >-   # before a town and its postal code, a street may be called anything
    (?x) (?<![\w$€£.,:/-]) \d{1,6}[A-Za-z]? (?:\ \p{Lu}[\pL'’.-]*){1,4} (?:,(?:\ \p{Lu}[\pL.'’-]+){1,3}){1,2}
    ,?\ (?: [A-Z]{2}\ \d{5}(?:-\d{4})? | [A-Z]{1,2}\d[A-Z\d]?\ \d[A-Z]{2} | [A-Z]{2}\ [A-Z]\d[A-Z]\ \d[A-Z]\d ) (?!\w)
  - '(?<![\w$€£.,:/-])\d{1,6} (?:[NSEW]\w*\.? )?(?:Broadway|(?:(?:US|State|County) )?(?:Highway|Hwy\.?|Route|Rte\.?) \d{1,4})\b'
  - pattern: '^\d{1,6}(?: (?:\p{Lu}[\pL.''’-]*|\d+(?:st|nd|rd|th)|de|del|la|of|the)){1,5}'
    weak: true
examples:
  - {text: 'at 12 N. Alder St., Suite 4, Fairview, OR 97024 today', value: '12 N. Alder St., Suite 4, Fairview, OR 97024'}
  - {text: '7 Mill Lane, Oxbridge OX1 2AB', value: '7 Mill Lane, Oxbridge OX1 2AB'}
  - {text: 'at 4 Abbey Hill, Oxbridge OX1 2AB.', value: '4 Abbey Hill, Oxbridge OX1 2AB'}
  - {text: 'Lindenstraße 5, 10115 Berlin', value: 'Lindenstraße 5, 10115 Berlin'}
  - {text: '8 rue des Lilas, 75019 Paris', value: '8 rue des Lilas, 75019 Paris'}
counter_examples: [4 wheel drive]
