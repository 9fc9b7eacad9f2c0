# The bundled movie, cut down to one line a property, to show how much of the work the engine does.
name: movie
classes:
  Movie:
    properties:
      title: {frame: title, count: 1}
      director: {frame: person, keywords: [directed by]}
      genre: {count: 0..*}
      mpaa_rating: {lexicon: [G, PG, PG-13, R, NC-17, Not Rated], keywords: [mpaa, rated]}
