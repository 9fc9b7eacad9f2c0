description: A length of time. Given a `unit`, it also reads a labelled bare number.
type: duration
keywords: [duration, time, length]
less: [quick, short, fast, brief, speedy]
more: [long, slow, lengthy]
values:
  - pattern: '(?<![\w.,/])(?:(?:\d+ [13]/[24]|[13]/[24]|\d* ?[¼-¾]|\d+(?:[.,]\d+)?|an?(?= h)|(?i:one|two|three|four|five|six|ten))[ -]?{time-units}(?:\(s\))?(?: {time-units}(?= \d))?(?:\.?,? ?(?:and )?(?=\d))?)+(?:(?<=h)\d\d\b|(?<=(?:hr?s?|hours?) )[0-5]\d(?=$| ?[|•·)]))?'
    except: '^[\d.,]+ ?[smdSMD]$|^\d+ (?i:second|tag|ore)$'
  - '(?i)\b(?:half an hour|(?:an|one|two|three|\d) (?:hours? and a half|and a half hours))\b'
  - '\bP(?:\d+[YMWD])*(?:T(?:[\d.]+[HMS])+|(?<=\d[YMWD]))\b'
  - {pattern: '(?<![\w:.])\d\d?:[0-5]\d:[0-5]\d(?![\w:]| ?[AaPp]\.?[Mm])', weak: true}
examples:
  - {text: 1hr 10, value: PT1H10M}
  - {text: 1 hour(s) 10 minute(s), value: PT1H10M}
  - {text: 1 hr 20 mins, value: PT1H20M}
  - {text: 90 minutes, value: PT1H30M}
  - {text: 1 1/2 hours, value: PT1H30M}
  - {text: 1h20, value: PT1H20M}
  - {text: PT45M, value: PT45M}
  - {text: 3 days, value: P3D}
  - {text: 18 months, value: P1Y6M}
  - {text: half an hour, value: PT30M}
  - {text: an hour and a half, value: PT1H30M}
  - {text: 1 hour hr 50 minutes, value: PT1H50M}
counter_examples: [the 1970s, 100 m]
