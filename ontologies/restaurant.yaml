name: restaurant
description: Places to eat, in guides and directories.
locale: en-US
prefixes: {schema: "https://schema.org/"}

classes:
  Restaurant:
    iri: schema:Restaurant
    properties:
      name: {frame: title, count: 1, iri: schema:name}
      address: {frame: address, iri: schema:streetAddress}
      phone: {frame: phone, iri: schema:telephone, keywords: [telephone, tel], unless: [fax]}
      cuisine:
        lexicon: cuisines
        count: 0..*
        iri: schema:servesCuisine
        keywords: [cuisines, type of food, food type, category, categories]
        preceded_by: '^|[,/|•·&-] ?'
        followed_by: '$| ?[,/|•·&]'

examples:
  - text: "Blue Door\n7 Mill Street, Salem, OR 97301\nPhone: 503-555-0123\nCuisine: Thai"
    records: [{name: Blue Door, phone: '+15035550123', cuisine: [Thai]}]
