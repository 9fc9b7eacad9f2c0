# Say what a record has, not where it stands. `ontobase check FILE` finds mistakes.
# `ontobase ontology list --frames` lists the kinds of value, and `ontobase explain FILE DOCUMENT` says why each was taken.
name: starter
classes:
  Item:                                 # The first class is what a record is.
    properties:
      name: {frame: title, count: 1}    # Counts find the records: give 1 to what each of them has.
      price: {frame: money, keywords: [asking], unless: [was]}
      date: date
      condition: {lexicon: [new, [used, second-hand]]}
      location:                         # With no frame: the text after "Location:", or under that header.
      phone: {frame: phone, count: 0..*}

examples:                               # `check` runs them.
  - text: |
      Oak desk
      Second-hand. Was $200, asking $120.
      Location: Leeds
    records: [{name: Oak desk, price: 120, condition: used, location: Leeds}]
