name: technical-report
description: A technical report, from its documentation page, such as Standard Form 298 or DOT F 1700.7.
records: one
locale: en-US
prefixes: {dcterms: "http://purl.org/dc/terms/", dc: "http://purl.org/dc/elements/1.1/", bibo: "http://purl.org/ontology/bibo/"}

classes:
  Report:
    iri: bibo:Report
    keywords: [report documentation page, title and subtitle]
    properties:
      title: {frame: text, count: 1, iri: dcterms:title, keywords: [title and subtitle]}
      authors: {frame: person, count: 0..*, iri: dc:creator, keywords: [author, author s], unless: [supplementary notes]}
      report_date: {frame: date, iri: dcterms:date, keywords: [report date]}
      report_number:
        count: 0..*
        iri: dcterms:identifier
        keywords: [report no, report number, performing organization report no, performing organization report number, agency report number, monitor s report number]
        values: [{pattern: '(?<![\w./-])(?:[A-Z]{2,6} )?(?=[\w./-]{0,40}\d)\w++(?:[./-]\w++)*+', except: '^10\.\d{4,}/', weak: true}]
      contract_number:
        count: 0..*
        keywords: [contract or grant no, contract or grant number, contract number, grant number]
        values: [{pattern: '(?<![\w./-])(?=[\w./-]{0,40}\d)\w++(?:[./-]\w++)*+', weak: true}]
      performing_organization:
        iri: dc:publisher
        keywords: [performing organization name, performing organization name and address]
        unless: [code]
        values: [{pattern: '^\p{Lu}[^\d,]{1,120}?(?= \d|,|$)', weak: true}]

examples:
  - text: |
      Report Documentation Page
      Title and subtitle: Scour at Bridge Piers
      Report date: March 2018
      Report no.: TR-2018-04
    records: [{title: Scour at Bridge Piers, report_date: 2018-03, report_number: [TR-2018-04]}]
