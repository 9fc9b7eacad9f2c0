description: The language of the document itself, as its code in ISO 639-1, from its text and its language tags.
type: text
role: language
examples: [{text: Die Gezeiten der Nordsee werden seit langem gemessen., value: de}]
