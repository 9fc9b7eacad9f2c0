name: document
description: A catalogue entry for each document, in Dublin Core terms.
records: one
prefixes: {dcterms: "http://purl.org/dc/terms/", dc: "http://purl.org/dc/elements/1.1/", foaf: "http://xmlns.com/foaf/0.1/"}

classes:
  Document:
    iri: foaf:Document
    properties:
      title: {frame: document-title, count: 1, iri: dcterms:title}
      authors: {frame: document-author, count: 0..*, iri: dc:creator}
      date: {frame: document-date, iri: dcterms:date}
      language: {frame: document-language, iri: dc:language}
      abstract:
        role: abstract
        iri: dcterms:abstract
        keywords: [summary, executive summary, zusammenfassung, kurzfassung, résumé, resumen, resumo, sommario, samenvatting, sammendrag, streszczenie, аннотация, 摘要, 概要]
      keywords:
        role: keyword
        count: 0..*
        iri: dc:subject
        stated_as: keywords
        keywords: [key words, index terms, keywords and phrases, key words and phrases, additional key words and phrases, schlagwörter, schlüsselwörter, mots clés, palabras clave, palavras chave, parole chiave, ключевые слова, キーワード, 关键词]
      publisher:
        frame: text
        role: detail
        iri: dc:publisher
        stated_as: publisher
        keywords: [published by, issued by, verlag, herausgeber, éditeur, editorial, editora, издательство]
        values:
          - {pattern: '\p{Lu}[\pL&-]++(?: (?:(?:of|for|and|the|&) ){0,2}(?!All\b)\p{Lu}[\pL&-]+){0,7}+(?! et al)', preceded_by: '(?:(?:©|[Cc]opyright|\bc) ?(?:\(?[cC©]\)? )?\d{4},?(?: by)?(?: [Tt]he)?|[Pp]ublished by(?: [Tt]he)?) ', except: '^All\b|\bAuthors?\b'}
      identifiers:
        role: detail
        count: 0..*
        iri: dcterms:identifier
        stated_as: [identifier, doi, isbn]
        values:
          - '\b10\.\d{4,9}/[^\s"<>]*[^\s"<>.,;)]'
          - '\bISBN(?:-1[03])?:? ?(?:97[89][- ]?)?(?:\d[- ]?){9}[\dX]\b'
          - '\bISSN:? ?\d{4}-\d{3}[\dX]\b'
          - '\barXiv: ?(?:\d{4}\.\d{4,5}|[a-z-]+/\d{7})(?:v\d+)?'
          - '\burn:nbn:[\w:.-]*\w'
      embedded_authors: {type: person, role: property, count: 0..*, stated_as: [author, creator]}
      embedded_created: {type: date, role: property, iri: dcterms:created, stated_as: [created, dateCreated]}
      embedded_modified: {type: date, role: property, iri: dcterms:modified, stated_as: [modified, dateModified]}
      template: {role: property, stated_as: template}
      uploader: {role: property, description: Only a manifest can give it.}

examples:
  - text: |
      <h1>Tides of the North Sea</h1>
      <p>Dr. Maren Okafor and J. R. Lindqvist, Larkin College</p>
      <p>Supervisor: Prof. Anna Weber</p>
      <p>12 March 2021</p>
      <p>Keywords: tides, storm surges</p>
    records:
      - {title: Tides of the North Sea, authors: [Maren Okafor, J. R. Lindqvist], date: 2021-03-12, language: en, keywords: [tides, storm surges]}
