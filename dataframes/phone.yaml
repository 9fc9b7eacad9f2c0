description: A telephone number, in E.164 where its country is known and as written otherwise.
type: phone
keywords: [phone, telephone, tel, call, mobile, cell, contact, telefon, téléphone, teléfono]
unless: [fax]
values:
  - '(?<![\w+])\+\d{1,3}[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d(?:[ .-]?\d){5,11}(?!\d)'
  - '(?<![\w+])(?:\+|00)[1-9]\d{0,2} (?:\(0\) ?)?\d{1,4}(?: ?/ ?| )\d(?:[ .-]?\d){4,8}(?!\d)'
  - '(?<![\w+.-])(?:1[ .-]?)?(?:\([2-9]\d\d\)[ -]?|[2-9]\d\d[ ./-])\d{3}(?:[ .-]| - )\d{4}(?![\d]|[.-]\d)'
  - '(?<![\w+.,/-])(?:\(?0[1-9]\d{1,3}\)?(?:[ /-]| / )\d{3,4}[ -]?\d{3,4}|0[1-9](?:[ .]\d\d){4})(?![\d]|[.-]\d)'
  - '(?<![\w+$€£.,/-])[2-9]\d\d-(?!\d000|\d[1-9]00)\d{4}(?![\d]|[.,-]\d)'
  - pattern: '(?<![\w+$€£.,/-])(?:\(\d{2,5}\) ?)?\d(?:[ -]?\d){6,11}(?![\d]|[.,/-]\d)'
    except: '^\d{4}-\d\d-\d\d$|^\d{4}-\d{4}$'
    weak: true
examples:
  - {text: +1 415 555 0123, value: '+14155550123'}
  - {text: +44 (0)20 7946 0958, value: '+442079460958'}
  - {text: (415) 555-0123, value: (415) 555-0123}
  - {text: 01632 960123, value: 01632 960123}
counter_examples: [2021-03-04, 1999-2004, '$1,200,000']
