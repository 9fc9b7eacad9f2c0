description: A web address that is written in the text.
type: url
keywords: [url, website, web site, web, link, homepage]
pattern: '\b(?:https?://|www\.)[^\s<>"]*(?:[^\s<>".,;:!?)\]''’]|(?<=\([^\s()]*)\))'
examples:
  - {text: '(see https://example.org/a?b=1).', value: 'https://example.org/a?b=1'}
  - www.example.org
counter_examples: [e.g. this]
