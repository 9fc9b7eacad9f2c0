description: What `ontology new` looks for in a sample where no label names it. A draft keeps the keywords that its sample has.
classes:
  Probes:
    properties:
      price: {frame: money, keywords: [asking, now, obo, sale price, our price], unless: [was, retail, book, list price, save, shipping]}
      date: {frame: date, unless: [updated, modified]}
      time: time
      year: year
      duration: duration
      phone: phone
      email: email
      address: address
      name: {frame: person, preceded_by: '^', followed_by: ', ', except: '^\S+$'}
      person: person
      organization: organization
      code: identifier
      number: {pattern: '(?<![\w.,/:-])\d[\dA-Z:]*(?:-[\dA-Za-z]+)*-[A-Z]*\d{3,}[A-Z]*\b(?!-)', except: '^(?:19|20)\d\d-(?:19|20)\d\d$|^\d{3}-\d{4}$'}
      colour: {lexicon: colours}
      quantity: quantity
