name: book
description: Books, in shops and catalogues.
prefixes: {schema: "https://schema.org/"}

classes:
  Book:
    iri: schema:Book
    properties:
      title: {frame: title, count: 1, iri: schema:name}
      author: {frame: person, iri: schema:author, keywords: [by, authors, written by], unless: [reviewed by, sold by, translated by, read by, narrator, translator, illustrator]}
      isbn_13: {pattern: '\b97[89](?:[- ]?\d){10}\b', iri: schema:isbn, keywords: [isbn, isbn13, ean], unless: [isbn 10]}
      publisher: {frame: organization, iri: schema:publisher, keywords: [published by, imprint]}
      publication_date: {frame: date, iri: schema:datePublished, keywords: [published, pub date, publish date, release date], unless: [delivered, ships, get it, reviewed, posted]}

examples:
  - text: "The Salt Road\nby Maria Lopez\nPublisher: Harbor Press\nISBN: 9780306406157"
    records: [{title: The Salt Road, author: Maria Lopez, publisher: Harbor Press, isbn_13: '9780306406157'}]
