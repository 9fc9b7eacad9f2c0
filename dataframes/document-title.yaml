description: The title of the document itself, from its styles, its first page, a label, its properties or its file's name.
type: title
role: title
stated_as: [name, title, headline]
keywords: [title, document title, report title, paper title, project title, thesis title, article title, policy title, proposal title, document name,
  title of report, title of paper, title of project, title of thesis, title of document, title of the project, title of the paper,
  titel, titre, título, titolo, tytuł, tittel, название, 題名, 标题, 题目, 论文题目]
unless: [job title, short title, running title]
examples: [{text: Tides of the North Sea, value: Tides of the North Sea}]
