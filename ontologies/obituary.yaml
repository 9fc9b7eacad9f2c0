name: obituary
description: Obituaries and death notices, with the relatives that they name.
locale: en-US

frames:
  name-word: {pattern: '(?!{not-a-name})\p{Lu}[\pL''’.-]*'}
  not-a-name:
    lexicon: [peacefully, suddenly, sadly, very, quietly, unexpectedly, passed, died, "on", at, in, after, with, aged,
              age, the, it, formerly, late, of, beloved, loving, much, dearly, surrounded, following, he, she, obituary]
  relative:
    # The place after a name is consumed with it, so that a list of names can go on behind it.
    pattern: '(?P<value>(?>{person}))(?!, (?:died|passed)\b(?<=\b[Oo]ur .{0,70}))(?: ?\([^()]{1,40}\))?(?:,? (?:all |both )?(?:of|from) (?:\p{Lu}[\pL.]* ?){1,3}(?:, (?:[A-Z]{2}\b|{us-states}))?)?'
    type: person

classes:
  Deceased:
    iri: schema:Person
    keywords: [died, passed away, death, funeral, obituary, obituaries, peacefully, suddenly, survived by, crematorium,
               passing of, beloved, devoted, in memory of, memorial service, in loving memory, celebration of life,
               celebrate her life, celebrate his life]
    properties:
      name:
        frame: person
        count: 1
        iri: schema:name
        keywords: [deceased, in memory of, in loving memory of]
        values:
          - {pattern: '[\p{Lu}c''’-]{3,}(?: \p{Lu}[\p{Lu}''’-]+\b(?<! {not-a-name})){1,3}', preceded_by: '^', followed_by: ' \p{Lu}\p{Ll}'}
          - pattern: '{name-word}(?:(?: |--)(?:{name-word}|[(“"][^()”"]{1,30}[)”"])){1,4}(?:,? [JS]r\.?)?'
            preceded_by: '^'
            followed_by: ' ?,|,? \(?(?:\d|(?i:n[eé]e|was born)\b|{not-a-name})'
            except: '^\p{Lu}{3,} \p{Lu}\p{Ll}+ly$|^\p{Lu}{3,} \p{Lu}{3,} \p{Lu}\p{Ll}+$'
          # Where a notice opens with the surname alone, the whole name comes later.
          - {pattern: '^(?P<surname>\p{Lu}{3,}) .*?(?P<value>(?:\(?\p{Lu}\p{Ll}+\)? ){1,3}(?i:(?P=surname)))', followed_by: '\b(?<! of .{0,40})'}
          - {pattern: '{person}', followed_by: ',(?: aged?)? \d{1,3}(?:,| of| years)|(?:, [^,.]{1,40})?,? (?:(?:who )?has )?(?:passed away|died)', except: '^\S+$'}
          - {pattern: '^(?P<value>\p{Lu}{3,}) {not-a-name}(?!.*(?i:\b(?P=value)\b))', followed_by: '\b'}
          - {pattern: '{person}', preceded_by: '(?i:passing|death|obituary|notice|death has occurred|^the family) (?:of|for) (?:(?:our|my) (?:\w+ ){0,2}\w+,? )?', except: '^\S+$'}
          - {pattern: '^[\p{Lu}c''’-]{3,},(?: \p{Lu}\p{Ll}+){1,3}', followed_by: '\. '}
          - {pattern: '^{person}$', except: '^\S+$'}
          - {pattern: '{person}', weak: true}
      age:
        frame: integer
        range: 0..120
        keywords: [aged, age of]
        values:
          - {pattern: '\d{1,3}', preceded_by: '^[^,\d]{5,50}(?:, [JS]r\.?)?,? ', followed_by: ',(?! \d{4})| of\b| passed| died'}
          - {pattern: '\b\d{1,3}', preceded_by: '(?<!\b(?:came to|joined|moved|began|started|enlisted|baptized|accepted)\b[^;]{0,50})(?i:\baged?:?|at the age of|(?:^|\. )s?he was) ', followed_by: '\b(?! months| days| weeks)'}
          - {pattern: '\b\d{1,3}', followed_by: ' years (?:old|of age|young)'}
      birth_date:
        frame: date
        needs_keyword: true
        iri: schema:birthDate
        keywords: [born, birth, sunrise, came into this world, came into the world, entered this world]
      death_date:
        frame: date
        count: 1
        iri: schema:deathDate
        keywords: [died, passed, passing of, lost his battle, lost her battle, death, sunset, peacefully, suddenly, unexpectedly, went home, eternal, left us, called home]
        unless: [published, married, marriage, wed, preceded, passing on, visitation, graduated, retired]
      funeral_date:
        frame: date
        needs_keyword: true
        keywords: [funeral, service, services, mass, memorial, celebration, celebrate, graveside, crematorium,
                   cremation, burial, interment, gathering, requiem, homegoing]
        unless: [visitation, viewing, wake, rosary, received into, reposing]
      relatives: {class: Relative, count: 0..*}

  Relative:
    properties:
      name:
        frame: person
        count: 1
        values:
          - pattern: '{relative}'
            preceded_by: '(?:{relation}(?: \d+ years)?[,:]?|married(?: to)?|\b[Bb]orn\b(?:[^;.]|St\.){0,120}? to|(?:survived|adopted|death) by|\band (?:of )?the late) (?:the late )?(?<!Father )'
          - {pattern: '{relative}', weak: true}
      relation: {lexicon: kinship}

examples:
  - text: >-
      Alma R. Voss, 91, died on March 3, 2019. She was born June 9, 1927. She is survived by her sons, Carl (Ina) Voss
      of Dayton and Emil; and a sister, Ruth Amsel. A memorial service will be held on March 9, 2019.
    records:
      - name: Alma R. Voss
        age: 91
        birth_date: 1927-06-09
        death_date: 2019-03-03
        funeral_date: 2019-03-09
        relatives: [{name: Carl Voss, relation: son}, {name: Emil, relation: son}, {name: Ruth Amsel, relation: sister}]
