name: meeting
description: Meetings in the schedules of councils, boards and committees.
locale: en-US

classes:
  Meeting:
    iri: schema:Event
    keywords: [meeting, meetings, meets, agenda, hearing, session, board, council, committee, commission]
    properties:
      date:
        frame: date
        count: 1
        keywords: [meeting date, meeting on, meet on, hearing on, held on]
        unless: [received by, notices, posted, updated, modified, published, deadline, due, approved, adopted, revised, rescheduled from, as of,
                 amended, expires, expiration, moved from, postponed from, submittal, submission, cut-off, cutoff, filing,
                 appointed, end, ends, dated, uploaded, date added, rsvp, register by, register before, sign up, holidays,
                 applications, legal ad, advertised, established, founded, minutes of, minutes from]
        except: '^\pL+\.?,? \d{4}$'   # a month alone is a heading or an archive
      start_time:
        frame: time
        range: 07:00..21:30
        keywords: [time, begin, begins, start, starts, held at, meets, meet, meet on, meeting on, held on, meetings, convene, convenes,
                   call to order, called to order]
        unless: [posted, amended, updated, uploaded, until, end, ends, office hours, hours, deadline, doors open, no later than, received by,
                 submitted by, closes, monday - friday, monday-friday, monday through friday, monday to friday, mon-fri, mon - fri]
      end_time:
        frame: time
        range: 08:00..23:30
        keywords: [until, end, ends]
        unless: [hours, monday - friday, monday-friday, monday through friday, monday to friday, mon-fri, mon - fri]
        values: [{pattern: '{time}', preceded_by: '{time} ?(?:[-–—]+|to|until) ?'}]
      location: {frame: address, keywords: [place, venue, held at], iri: schema:location}

examples:
  - text: |
      <h2>2024 schedule</h2><p>All meetings start at 6:30 pm.</p>
      <ul><li>Tuesday, January 9</li><li>Tuesday, February 13</li><li>Tuesday, March 12</li></ul>
    records:
      - {date: 2024-01-09, start_time: '18:30:00'}
      - {date: 2024-02-13, start_time: '18:30:00'}
      - {date: 2024-03-12, start_time: '18:30:00'}
