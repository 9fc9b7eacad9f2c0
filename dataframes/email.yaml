description: An e-mail address.
type: email
keywords: [email, e-mail, mail]
pattern: '(?<![\w.%+-]|\w'')\w[\w.%+-]*+(?:(?<=\w)''\w[\w.%+-]*+)*+@(?:[\w-]+\.)+\pL{2,}\b'
examples:
  - {text: write to jo.doe@Example.org., value: jo.doe@example.org}
  - {text: "To: 'jo@example.org'", value: jo@example.org}
  - {text: "ask sean.o'neill@example.org", value: "sean.o'neill@example.org"}
counter_examples: ['3@4.50', '@handle']
