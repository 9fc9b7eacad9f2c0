name: article
description: The articles of newspapers, as schema.org's NewsArticle.
prefixes: {schema: "https://schema.org/"}

classes:
  Article:
    iri: schema:NewsArticle
    properties:
      headline: {role: headline, iri: schema:headline}
      kicker: {role: kicker}
      deck: {role: deck, iri: schema:alternativeHeadline}
      byline: {role: byline, iri: schema:creditText}
      authors: {role: byline, frame: person, count: 0..*, iri: schema:author}
      text: {role: body, count: 1, iri: schema:articleBody}
      captions: {role: caption, count: 0..*}
      quotes: {role: quote, count: 0..*}
      asides: {role: aside, count: 0..*}
      paper: {role: paper, iri: schema:publisher}
      date: {role: masthead, frame: date, iri: schema:datePublished}
      pages: {role: page, frame: integer, count: 0..*}

examples:
  - text: |
      <h1>Ferry returns to the harbour</h1>
      <p>The ferry is back after a winter in dry dock.</p>
      <h1>Library opens on Sundays</h1>
      <p>The reading room will open from noon.</p>
    records:
      - {headline: Ferry returns to the harbour, text: The ferry is back after a winter in dry dock.}
      - {headline: Library opens on Sundays, text: The reading room will open from noon.}
