description: The name of a company or institution. One without a telling word such as Ltd needs a keyword or a label.
frame: text
keywords: [company, organization, organisation]
values:
  - >-
    (?x) (?<![\w'’.-]) (?!(?:The|At|In|From|By|For|Contact)\ ) (?: \p{Lu}[\w'’.&-]*(?:,(?=\ (?:Inc|Ltd|LL[CP])\b))?\ (?:(?:&|and|de)\ )? ){1,6}
    (?: (?i:Inc|Ltd|Corp|Co)\b\.? | (?:LLC|LLP|PLC|plc|GmbH|AG|BV|S\.A\.|SARL|Pty\ Ltd|Limited|Company|Corporation|Group|Bank|Press|Foundation
    |Sons|Brothers|Association|Society|Agency|Council|Hospital|Laboratory|Laboratories|University|College|Institute)(?!\w) (?:\ of(?:\ \p{Lu}[\w'’-]*){1,3})? )
  - '\b(?:University|Institute|College|Bank|Ministry|Department|Museum) (?:of|for)(?: (?:the |and )?\p{Lu}[\w''’-]*){1,4}'
  - pattern: '(?<![\w''’.-])(?:(?:St|Mt)\. )?\p{Lu}[\w''’&-]*(?: (?:& )?\p{Lu}[\w''’&-]*){0,5}'
    except: '^(?:The|An?|In|At|On|It|We|Our|This|Please)$'
    weak: true
examples:
  - {text: 'sold by Harbor & Finch, Inc. today', value: 'Harbor & Finch, Inc.'}
  - {text: at the University of New Carthage, value: University of New Carthage}
  - {text: Jo Amsel of Larkin College, value: Larkin College}
counter_examples: [a limited offer]
