name: technical-note
description: The technical notes of the Westhaven Coastal Institute.
records: one

classes:
  Note:
    properties:
      title: {frame: title, count: 1, iri: dcterms:title}
      authors: {frame: person, count: 0..*, keywords: [by, author], iri: dcterms:creator}
      date: {frame: date, keywords: [issued], iri: dcterms:date}
      number: {frame: identifier, keywords: [note number], iri: dcterms:identifier}

validation:
  catalogue: catalogue.csv
  combine: minimum
  review_below: 0.5
  properties:
    title: {length: learnt, dictionary: learnt, phrases: learnt}
    authors: {length: 5..60, phrases: learnt, separator: ';'}
    number: {pattern: learnt, column: Note No.}
