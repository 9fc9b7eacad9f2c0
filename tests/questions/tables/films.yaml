ontology: movie
label: title
records:
  - {title: Red River, director: Howard Hawks, genre: [Western, Drama], mpaa_rating: PG}
  - {title: Alien, director: Ridley Scott, genre: [Horror, Science Fiction], mpaa_rating: R}
  - {title: The Martian, director: Ridley Scott, genre: [Science Fiction, Drama, Comedy], mpaa_rating: PG-13}
  - {title: Up, director: Pete Docter, genre: [Animation, Comedy], mpaa_rating: PG}
questions: |
  comedies => The Martian, Up
  comedy or drama => Red River, The Martian, Up
  comedy and drama => The Martian
  dramas that are not comedies => Red River
  films rated PG => Red River, Up
  PG-13 movies => The Martian
  R rated sci-fi directed by Ridley Scott => Alien
  who directed Alien => director=Ridley Scott
  how many movies are comedies or dramas => count=3
  genres of the martian => genre=Comedy;Drama;Science Fiction
