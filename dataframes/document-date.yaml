description: The date of the document itself, as its first page shows it. A copyright's year counts where there is no other.
type: date
role: date
range: 1450..2100
keywords: [date, dated, published, issued, released, publication, created, approved, adopted, updated, to appear, appear in, appeared in, datum, stand, vom, fecha, data, dnia, от, 日付]
unless: [received, period, submitted, accepted, retrieved, accessed, downloaded, printed, due, deadline, expires, until, since, born, before, after, supersedes,
  founded, established, et al, act, eingegangen, recibido, recebido, reçu]
values:
  - '{date}'
  - '(?<![\w./-])\d{4} ?[年년] ?\d\d? ?[月월](?: ?\d\d? ?[日일])?'
  - '(?<![\w./-])\d\d?(?:st|nd|rd|th)? ?[-–—&] ?\d\d?(?:st|nd|rd|th)? {months},? [12]\d{3}\b'
  - '\b{months}\.? \d\d?(?:st|nd|rd|th)? ?[-–—&] ?\d\d?(?:st|nd|rd|th)?,? [12]\d{3}\b'
  - '\b[12]\d{3},? \(?{months}(?: \d\d?\b)?(?![\pL\d])'
  - pattern: '(?<![\w$€£#/.:–-]|\d,)(?:19\d|20[0-4])\d(?![\d/%–-]|[^\Wг年]|[.:]\d)'
examples:
  - {text: 'June 7–13, 2008', value: 2008-06-07}
  - {text: 2018 年 04 月, value: 2018-04}
  - {text: © 2004 Harbor Press, value: '2004'}
counter_examples: ['Received 4 October 2005']
