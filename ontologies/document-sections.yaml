name: document-sections
description: As `document`, with the language of each section. It reads beyond the first pages.
imports: document

classes:
  SectionedDocument:
    extends: Document
    properties:
      sections: {class: Section, count: 0..*, iri: dcterms:hasPart}
  Section:
    properties:
      heading: {role: section, count: 1}
      language: {role: section-language, iri: dc:language}

examples:
  - text: |
      <h1>Tides of the North Sea</h1>
      <h2>Summary</h2><p>The tides of the North Sea have been measured for more than three hundred years.</p>
      <h2>Kurzfassung</h2><p>Die Gezeiten der Nordsee werden seit mehr als dreihundert Jahren gemessen.</p>
    records:
      - sections: [{heading: Summary, language: en}, {heading: Kurzfassung, language: de}]
