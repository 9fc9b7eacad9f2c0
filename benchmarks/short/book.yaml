# The bundled book, cut down to one line a property, to show how much of the work the engine does.
name: book
classes:
  Book:
    properties:
      title: {frame: title, count: 1}
      author: {frame: person, keywords: [by]}
      isbn_13: {frame: identifier, keywords: [isbn, ean]}
      publisher: {frame: organization, keywords: [published by]}
      publication_date: {frame: date, keywords: [published, pub date]}
