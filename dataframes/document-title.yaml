description: The title of the document itself, from its styles, its first page, a label, its properties or its file's name.
type: title
role: title
stated_as: [name, title, headline]
keywords: [title, document title, report title, paper title, titel, titre, título, titolo, tytuł, tittel, название, 題名, 标题]
unless: [job title, short title, running title]
examples: [{text: Tides of the North Sea, value: Tides of the North Sea}]
