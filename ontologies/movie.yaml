name: movie
description: Films.
prefixes: {schema: "https://schema.org/"}

classes:
  Movie:
    iri: schema:Movie
    properties:
      title: {frame: title, count: 1, iri: schema:name}
      director: {frame: person, iri: schema:director, needs_keyword: true, keywords: [directed by, directors, dir]}
      genre:
        lexicon: film-genres
        count: 0..*
        iri: schema:genre
        keywords: [genres]
        preceded_by: '^|[,/|•·&-] ?'
        followed_by: '$| ?[,/|•·&]'
      mpaa_rating:
        iri: schema:contentRating
        keywords: [mpaa, rated, cert, certificate, certification]
        values:
          - '\b(?:PG-?13|NC-17)\b'
          - '(?<=^|[(\[|•·,] ?)(?:PG|G|R|NR|Not Rated|Unrated)(?=$| ?[)\]|•·,(])'
          - {pattern: '\b(?:PG|G|R|NR|Not Rated|Unrated)\b(?!\.)', weak: true}

examples:
  - text: "The Salt Road\nDirector: Maria Lopez\nGenre: Drama, Western\nRated PG-13"
    records: [{title: The Salt Road, director: Maria Lopez, genre: [Drama, Western], mpaa_rating: PG-13}]
