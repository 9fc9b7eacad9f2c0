description: A date with the time of day after it, and its offset from UTC if that is written. A date alone stays a date.
frame: date
type: datetime
values:
  - >-
    (?x) {date} (?: (?: T | ,?\ (?:(?:at|um|à|a\ las|[-–@])\ )? )
    (?: \d\d?:\d\d (?::\d\d (?:\.\d{1,9})?)? (?:Z\b|\ (?:UTC|GMT)\b|\ ?\+\d\d:?\d\d|(?<=:\d\d:\d\d(?:\.\d+)?)\ ?-\d\d:?\d\d)
    | \d\d?:\d\d:\d\d\.\d{1,9} | {time} ) )?
examples:
  - {text: '2021-03-04T10:30:00+01:00', value: '2021-03-04T10:30:00+01:00'}
  - {text: '25/04/2021 18:06', value: '2021-04-25T18:06:00'}
  - {text: 'May 3, 2021 at 7:30 pm', value: '2021-05-03T19:30:00'}
  - {text: '3 May 2021, 10:00-12:00', value: '2021-05-03T10:00:00'}
  - {text: 3 May 2021, value: 2021-05-03}
counter_examples: ['10:30']
