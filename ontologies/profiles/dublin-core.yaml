version: 1
description: Simple Dublin Core, as the oai_dc XML of OAI-PMH.

xml:
  record: oai_dc:dc
  namespaces:
    oai_dc: http://www.openarchives.org/OAI/2.0/oai_dc/
    dc: http://purl.org/dc/elements/1.1/
    xsi: http://www.w3.org/2001/XMLSchema-instance
  attributes:
    xsi:schemaLocation: http://www.openarchives.org/OAI/2.0/oai_dc/ http://www.openarchives.org/OAI/2.0/oai_dc.xsd

fields:
  dc:title: [dcterms:title, schema:name, schema:headline]
  dc:creator: {from: [dcterms:creator, schema:author, schema:creator], names: inverted}
  dc:subject: [dcterms:subject, schema:keywords]
  dc:description: [dcterms:abstract, dcterms:description, schema:abstract, schema:description]
  dc:publisher: [dcterms:publisher, schema:publisher]
  dc:contributor: {from: [dcterms:contributor, schema:contributor], names: inverted}
  dc:date: {from: [dcterms:date, dcterms:issued, schema:datePublished], date: YYYY-MM-DD}
  dc:type: dcterms:type
  dc:format: [dcterms:format, schema:encodingFormat]
  dc:identifier: [dcterms:identifier, schema:identifier, schema:isbn]
  dc:source: dcterms:source
  dc:language: [dcterms:language, schema:inLanguage]
  dc:relation: [dcterms:relation, dcterms:isPartOf]
  dc:coverage: [dcterms:coverage, dcterms:spatial, dcterms:temporal]
  dc:rights: [dcterms:rights, dcterms:license, schema:license]
