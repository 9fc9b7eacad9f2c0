name: institute-papers
description: The memoranda and survey papers of the Westhaven Coastal Institute.
imports: [document]

classes:
  Paper:
    extends: Document
    properties:
      number: {role: detail, pattern: '\b[MS]-\d{4}-\d\d\b', weak: true, iri: dcterms:identifier}

layouts:
  memorandum:
    samples: samples/memorandum.txt
    fields:
      number: {after: '^MEMORANDUM'}
      authors: {after: '^From:'}
      date: {after: '^Sent:'}
      title: {after: '^Re:', extent: section}
  survey paper:
    samples: samples/survey.html
    fields:
      number: {at: 'S-\d{4}'}
      title: {follows: number, extent: font}
      authors: {follows: title}
      date: {follows: authors}
      abstract: {after: '^In brief', before: '^Contents'}

validation:
  properties:
    title: {length: 15..200}
