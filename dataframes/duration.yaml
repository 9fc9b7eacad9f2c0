description: A length of time. Given a `unit`, it also reads a labelled bare number.
type: duration
keywords: [duration, time, length]
less: [quick, short, fast, brief, speedy]
more: [long, slow, lengthy]
values:
  - pattern: '(?<![\w.,/]|\d:|ty[ -]|of (?=an))(?:(?:\d+ [13]/[24]|[13]/[24]|\d* ?[¼-¾]|\d+(?:[.,]\d+)?|an?(?= h)|(?i:one|two|three|four|five|six|ten|fifteen|(?:twenty|thirty|forty|fifty)(?:[ -]five)?|sixty|ninety))[ -]?{time-units}(?:\(s\))?(?: {time-units}(?= \d))?(?:\.?,? ?(?:and )?(?=\d))?)+(?:(?<=h)\d\d\b|(?<=(?:hr?s?|hours?) )[0-5]\d(?=$| ?[|•·)]))?'
    except: '^[\d.,]+ ?[smdSMD]$|^\d+ (?i:second|tag|ore)$'
  - '(?i)\b(?:half an hour|(?:a )?quarter of an hour|(?:an|one|two|three|\d) (?:hours? and a half|and a half hours))\b'
  - '\bP(?:\d+[YMWD])*(?:T(?:[\d.]+[HMS])+|(?<=\d[YMWD]))\b'
  - {pattern: '(?<![\w:.])\d\d?:[0-5]\d(?::[0-5]\d| ?(?i:h|hrs?|hours?|std|min|minutes))(?![\w:]| ?[AaPp]\.?[Mm])', weak: true}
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
  - {text: '1:30 h', value: PT1H30M}
  - {text: 1½ hours, value: PT1H30M}
  - {text: twenty-five minutes, value: PT25M}
  - {text: a quarter of an hour, value: PT15M}
counter_examples: [twenty-two minutes, the 1970s, 100 m]
