description: A date, in the grain that it is written in, with month names in the major European languages.
type: date
keywords: [date, day, dated, when, datum, fecha]
less: [old, early, soon]
more: [new, recent, recently, late, young, fresh]
values:
  - '(?<![^\W_]|[./-])\d{4}(?:(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?(?![./-]?\d|[^\WT_])|[年년] ?\d\d?[月월](?: ?\d\d?[日일])?)'
  - '(?<![^\W_]|[./]|\d-(?<!/\d+-))\d\d?(?:(?:/\d\d?/|-\d\d?-|\.\d\d?\.)(?:1[5-9]\d\d|2\d{3}|\d\d)|\. \d\d?\. \d{4})(?![^\W_]|[./]\d|-\d+\b(?![/:]))'
  - '\b(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?\.?,? \d\d?/\d\d?(?![\w/])'
  - >-
    (?x) (?<![\w:$€£]) (?: (?i:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun) (?i:day)? \.?,?\ (?:the\ )? )?
    \d\d? (?:st|nd|rd|th|er|º|\.)?
    (?: (?: [-–] | \ (?:to|and|&|bis|au|al)\ | (?<=(?:^|:\ |[Ff]rom\ )\w+)\ [-–][\ ]
    | \ (?:[-–]|to)\ (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\pL*\  ) \d\d?(?:st|nd|rd|th|\.)?(?=\ ) )?
    (?:\ (?:day\ )?of\ |\ de\ |[\ /-])? {months}
    (?: (?:(?<!\pL{5}|May|June|July)\.)? ,? (?:\ del?)? [\s/-]? [12]\d{3} (?!\d) | (?:[/-]|\.?\ ['’]) \d\d (?![\d:])
    | (?<=\d\d\pL{3})\d\d\b | (?<=\d\d\ \pL{3})\ \d\d (?=$|\ \d\d?:\d\d) | (?!\.?\ \d\d?(?:st|nd|rd|th)?,\ ?\d{4}) )
  - >-
    (?x) \b (?: (?i:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun) (?i:day)? \.?,?\ )? {months}
    (?: \.? [\ /-]? \d\d? (?i:\ ?(?:st|nd|rd|th)\b)? (?![\d\pL]|[:.]\d\d(?!\d))
    (?: (?:\ ?[-–]\ ?|\ to\ )\d\d?(?:st|nd|rd|th)?(?=,?\ [12]\d{3}) | (?<=\ \w+)[-–]\d\d?(?:st|nd|rd|th)?(?![\w:/-]|\.\d|\ [ap]\.?m\b) )?
    (?: (?:\ ?,\ ?|[\s/-]) [12]\d{3} (?!\d) | ,?\ ['’]\d\d (?!\d) )?
    | (?<!(?<![\w:.,-])[23]\d(?:st|th)?\ \pL+) (?:(?<!\pL{5}|May|June|July)\.)? ,? (?:\ de|\ of)? [\ -] [12]\d{3} (?!\d) )
examples:
  - {text: '2021-03-04', value: 2021-03-04}
  - {text: 25/04/2021, value: 2021-04-25}
  - {text: '05 MAY 18 18:06', value: 2018-05-05}
  - {text: 30DEC17, value: 2017-12-30}
  - {text: 10-Apr-15, value: 2015-04-10}
  - {text: 'Friday, Sept. 3rd, 1999', value: 1999-09-03}
  - {text: 3. März 2020, value: 2020-03-03}
  - {text: 1er août 2019, value: 2019-08-01}
  - {text: 5 de mayo de 1862, value: 1862-05-05}
  - {text: 12 апреля 1961, value: 1961-04-12}
  - {text: 2020年3月5日, value: 2020-03-05}
  - {text: March 1911, value: 1911-03}
  - {text: 23 May. 2000 people came., value: --05-23}
  - {text: 'May 3-5, 2021', value: 2021-05-03}
  - {text: 3-5 May 2021, value: 2021-05-03}
  - {text: 'June 10 - 12, 2024', value: 2024-06-10}
  - {text: 10-12 June, value: --06-10}
  - {text: from 3 to 5 May 2021, value: 2021-05-03}
  - {text: Week 1 - 8 May 2021, value: 2021-05-08}
  - {text: agenda_2021-03-04_final.pdf, value: 2021-03-04}
  - {text: Tue 1/17, value: --01-17}
counter_examples: [1-22-0187, Paid 2000., 2 may be enough, 5 out of 6, 31/02/2021, 29 February 2021, 1.2.3]
