description: A town with its state, province or country. Any other place needs a keyword or a label.
frame: text
keywords: [location, place, where]
values:
  - >-
    (?x) (?<![\w'’.-]) (?!(?:In|At|Near|From)\ ) (?:(?:St|Ft|Mt)\.\ )? \p{Lu}[\pL'’-]+ (?:\ \p{Lu}[\pL'’-]+){0,2} ,\ ?
    (?: (?: A[BKLRZ]|BC|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ABDEINOST]|N[BCDEHJLMSVY]|O[HKNR]|P[AE]|QC|RI|S[CDK]|T[NX]|UT|V[AT]|W[AIVY]
    | {us-states} ) (?:\ \d{5})? (?:,\ (?:{countries}|US))? | {countries} ) (?![\w-])
examples:
  - {text: 'based in Fort Alder, TX 75001 now', value: 'Fort Alder, TX 75001'}
  - {text: 'Near St. Ives, United Kingdom', value: 'St. Ives, United Kingdom'}
counter_examples: ['Lopez, Maria']
