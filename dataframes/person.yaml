description: >-
  A person's name, without what stands in brackets. It needs a keyword or a label unless it has an honorific,
  an initial or a common given name.
type: person
keywords: [name, who]
values:
  - >-
    (?x) (?<![\w'’.@-])
    (?: (?: (?:Dr|DR|Prof|PROF|Mrs?|MRS?|Ms|Rev)(?:\.\ ?|\ )(?:(?:med|phil|jur|rer|nat)\.\ )* | (?:\p{Lu}\.){1,3}\ ?(?:\(\pL{2,30}\)\ )? | (?:(?:van|von|der|den|de|del|della|di|da|dos|du|la|le|ter|bin|ibn|al|el)\ ){0,2}
    \p{Lu}[\pL'’-]*\pL \ (?: (?:[(“"]\ ?[\pL .'’-]{1,30}[)”"] | \p{Lu})\ )? ){1,4} )
    (?:(?:van|von|der|den|de|del|della|di|da|dos|du|la|le|ter|bin|ibn|al|el)\ ){0,2} \p{Lu}[\pL'’-]*\pL (?<!['’]s|\ [JS]r) (?:,?\ (?:[JS]r\b\.?|II+\b|IV\b))? (?![\w@])
  - pattern: '(?<![\w''’.@-])\p{Lu}[\pL''’-]*\pL(?<![''’]s)(?![\w@''’])'
    weak: true
examples:
  - {text: with Dr. Ana de la Cruz today, value: Dr. Ana de la Cruz}
  - {text: J. R. Okafor, value: J. R. Okafor}
  - {text: Theodore (Ted) O'Neill Jr., value: Theodore O'Neill Jr.}
  - {text: Today Mary Ann Lee spoke, value: Mary Ann Lee}
counter_examples: [Northfield State University, the main hall]
