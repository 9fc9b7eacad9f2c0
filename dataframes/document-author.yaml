description: A person who wrote or presents the document itself, as its first page names them.
type: person
role: author
stated_as: [author, creator]
keywords: [by, author, authors, editor, editors, presenter, presenters, speaker, speakers, written by, prepared by, presented by, submitted by,
  edited by, compiled by, autor, autoren, autorin, verfasser, vorgelegt von, von, auteur, auteurs, par, autores, autora, por, autore, autori, door,
  forfatter, av, автор, авторы, выполнил, выполнила, составитель, 著者, 作者, 執筆者]
examples: [{text: "Tides of the North Sea\nby Dr. Maren Okafor, Larkin College", value: Maren Okafor}]
