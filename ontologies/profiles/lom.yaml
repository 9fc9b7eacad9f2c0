version: 1
description: IEEE Learning Object Metadata, in its XML binding (1484.12.3).

xml:
  record: lom
  namespaces: {'': "http://ltsc.ieee.org/xsd/LOM"}

fields:
  general:
    fields:
      identifier/entry: [dcterms:identifier, schema:identifier, schema:isbn]
      title/string: {from: [dcterms:title, schema:name, schema:headline], join: ' : '}  # The schema allows one title.
      language: {from: [dcterms:language, schema:inLanguage], pattern: '[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*'}
      description/string: [dcterms:abstract, dcterms:description, schema:abstract, schema:description]
      keyword/string: [dcterms:subject, schema:keywords]
      coverage/string: [dcterms:coverage, dcterms:spatial, dcterms:temporal]
  lifeCycle:
    fields:
      authors:
        element: contribute
        fields:
          role: {fields: {source: {value: LOMv1.0}, value: {value: author}}}
          entity: {from: [dcterms:creator, schema:author, schema:creator], names: vcard}
      publisher:
        element: contribute
        fields:
          role: {fields: {source: {value: LOMv1.0}, value: {value: publisher}}}
          entity: {from: [dcterms:publisher, schema:publisher], names: vcard-organization}
          date/dateTime: {from: [dcterms:date, dcterms:issued, schema:datePublished], date: YYYY-MM-DD, first: true}
  metaMetadata/metadataSchema: {value: LOMv1.0}
  technical:
    fields:
      format: {from: [dcterms:format, schema:encodingFormat], pattern: '[\w.+-]+/[\w.+-]+'}
  rights/description/string: {from: [dcterms:rights, dcterms:license, schema:license], join: '; '}
