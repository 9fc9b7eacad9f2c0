description: A time of day. Without am or pm it is on the 24-hour clock, unless a `range` wants the afternoon.
type: time
keywords: [time, when]
less: [early, soon]
more: [late]
values:
  - >-
    (?xi) (?<![\d:.,$€£/]|[^\WT]) (?:
    \d\d? (?::\d\d|\ o['’]clock)? \ in\ the\ (?:morning|afternoon|evening)\b | (?:[1-9]|1[0-2])[0-5]\d\ ?[ap]m\b
    | \d\d? (?:[:.]\d\d){0,2} \ ? (?: [ap]\.\ ?m\b\.? | [ap]m\b | noon\b | uhr\b | o['’]clock )
    | \d\d? :\d\d (?::\d\d)? (?:[ap]\b)? (?![\d]|:\d) | \d\d?h\d\d\b
    | \d\d? (?:\.\d\d)? (?=\ ?(?:[-–—]|to)\ ?\d\d?(?:[:.]\d\d)?\ ?[ap]\.?m\b) | (?:noon|midday|midnight)\b )
  - pattern: '(?i)(?<![\w:.,$€£/])\d\d?(?:\.[0-5][05]|h)(?![\w%]|[.,]\d)'
    weak: true
examples:
  - {text: '3:30 p.m.', value: '15:30:00'}
  - {text: '15:30', value: '15:30:00'}
  - {text: 11.00am, value: '11:00:00'}
  - {text: '3:30 - 5 pm', value: '15:30:00'}
  - {text: 11-1pm, value: '11:00:00'}
  - {text: 18h30, value: '18:30:00'}
  - {text: noon, value: '12:00:00'}
  - {text: '7:30 in the evening', value: '19:30:00'}
  - {text: 730pm, value: '19:30:00'}
counter_examples: ['25:61', '$3.30', 5 amps]
