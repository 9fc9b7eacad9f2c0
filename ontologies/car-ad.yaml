name: car-ad
description: Cars for sale, in classified ads and listings.
locale: en-US
prefixes: {schema: "https://schema.org/"}

classes:
  Car:
    iri: schema:Car
    properties:
      year:
        frame: year
        count: 1
        range: 1900..2035
        keywords: [model year]
        unless: [since, until, till, through, bought, purchased, replaced, rebuilt, tags, registered, copyright]
        values:
          - {pattern: '{year}', followed_by: '[ ,]+{make}'}
          - {pattern: '{year}'}
          - {pattern: '(?<![\w$.,/-])\d\d', followed_by: '[''’]? (?:{make}|{model})'}
      make:
        lexicon: car-makes
        count: 1
        keywords: [brand, manufacturer]
      model:
        lexicon: car-models
        values:
          - pattern: '(?!{year})(?:\p{Lu}|\pL*\d|(?<={year} [\pL -]+))[\pL\d]*+(?:-[\pL\d]+)?'
            preceded_by: '(?>{make})[ -](?:{year} )?'
            except: '(?i)^(?:for|with|in|is|and|or|dealer\w*|motors?|engine|parts|rims|wheels|car|truck|van|sedan|coupe|suv)$'
      price:
        frame: money
        range: 100..5000000
        keywords: [asking, obo, o.b.o, best offer, firm, priced, negotiable, selling for, sell for, sale price, ono]
        hints: [msrp, sticker, retail price, list price]
        unless: [book, bluebook, kbb, nada, retail, invoice, rebate, worth, value, paid, spent, invested, as new, was, down,
                 deposit, month, mo, save, off, receipts, on paint, on parts, in parts, in upgrades]
      mileage:
        frame: quantity
        unit: mi
        range: 1..999999
        keywords: [miles, odometer, odo, mi, km, original miles]
        unless: [ago, every, per, oil, tires, tyres, warranty, commute, radius, away, within, rebuilt, replaced, since,
                 gallon, range, day, last]
        values:
          - '(?<![$\w]|\d[.,])(?:\d{1,3},?[xX]{3}|{digits})(?: ?[kK])?(?=(?:(?<=\d{5}|,\w{3}|[kK])(?: \pL+){1,2})? ?(?i:miles?|mi)\b)'
          - '{number}(?: ?[kK])? ?(?i:kms?|kilomet(?:er|re)s)\b(?!/)'
          - '(?<![$\w]|\d[.,])\d{2,3}(?:[kK]|,?[xX]{3})\b'
      colour: {lexicon: colours, keywords: [color, exterior, paint], unless: [interior, inside, leather, seats, book]}
      transmission:
        lexicon: [[automatic, auto trans, auto transmission, tiptronic], [manual, stick shift, 5 speed, 6 speed], CVT]
        keywords: [gearbox]
        unless: [owners, service, windows, locks]
      engine:
        frame: text
        iri: schema:vehicleEngine
        keywords: [engine type, standard engine]
        pattern: '\b\d\.\d ?-?(?i:l|lit(?:er|re))\b(?i:,? (?:[VIHW]-?\d\d?|\d[ -]?cyl\w*|turbo\w*|diesel|hybrid|[SD]OHC)\b)*|\bV-?(?:6|8|10|12)\b'
      fuel_economy:
        frame: text
        keywords: [mpg, gas mileage, fuel efficiency]
        pattern: '(?i)\b\d\d(?:(?: city)? ?/ ?\d\d)? ?mpg\b(?: city)?(?: ?[/,] \d\d(?: mpg)?)?(?: hwy| highway)?|\b\d\d city ?[/,] ?\d\d (?:hwy|highway)\b|\bcity:? \d\d,? (?:hwy|highway):? \d\d\b'
      vin: {pattern: '\b(?=\w*\d{4}\b)(?=\d*[A-Z])[A-HJ-NPR-Z\d]{17}\b', iri: schema:vehicleIdentificationNumber}
      phone: {frame: phone, count: 0..*}

examples:
  - text: "'09 Chevy Malibu, silver, 88k miles. Blue book $6,100, asking $5,400. Call 415-555-0134."
    records: [{year: 2009, make: Chevrolet, model: Malibu, price: 5400, mileage: 88000, phone: ['+14155550134']}]
