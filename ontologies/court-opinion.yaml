name: court-opinion
description: Opinions in the lists that courts publish.
locale: en-US

frames:
  docket:
    pattern: >-
      (?x) (?<![\w/.$,-]) (?: (?:\d:|\d\ (?=[A-Z]{2}-[A-Z]{2}\ ))? (?:(?:[A-Z]{2}-)?[A-Z]{1,4}[\ -]?)?? \d{1,4} (?:[-–][A-Za-z]{0,4}[-–]?\d{1,7}){1,3} | [A-Z]{0,4}\d{2,4}[A-Z]{1,4}\d{2,7}
      | [A-Z]{1,4}\d{5,9} | (?<!:)\d{1,4}\ [A-Z]{2,3}\ (?:19|20)\d\d | \d\d\d?,\d{3}-\d ) (?:-[A-Z\d]{1,5})* (?![\w/]|[.,:]\d)
    # Dates, phone numbers, spans of years, postal codes and short ranges have the same shape.
    except: '^\d{4}-\d\d-\d\d$|^\d\d?-\d\d?-(?:19|20)?\d\d$|\d{3}-\d{3}-\d{4}|^(?:19|20)\d\d.(?:19|20)[0-3]\d$|\d{5}-\d{4}$|^.{1,5}$|^\d\d?-\pL{3}-\d\d(?:\d\d)?$'
  plain-number: {pattern: '(?<![\w/.$,-])(?:\d{5,9}(?:-\d)?|\d{2,3},\d{3})(?![\w/-]|[.,]\d)'}
  code: {pattern: '(?:(?i:case |docket )?Nos?\. ?)?(?:{docket}|{plain-number})|\d+ [A-Z][\w.]* \d+\b|\pL+\.? \d\d?, \d{4}|\d+/\d+/\d+'}
  # A party's name runs to a dash, a code, a closing note in brackets, or the verb of a sentence.
  word:
    pattern: >-
      (?x) (?! [-–—|]\  | \[ | \((?:\d|\p{Ll}|(?i:order|opinion|dissent|concur|per\ curiam|amended|revised|pdf)) | \(?(?i:case\ |docket\ )?Nos?\.\ ?(?:[A-Z]+\ )?\S*(?:\d{3}|\d-\d) | \S*\d[-/]\S*\d\d | \d+\ \p{Lu}[\w.]*\ \d
      | \p{Lu}\p{Ll}{2,8}\.?\ \d\d?,\ \d{4} | (?:(?i:filed|decided)|is|was|that|because|which|has|had)\b | (?<=\w{3}\.\ )(?:The|In|This)\ \p{Ll} ) (?>[^\s:]*[^\s:,;])
  party: {pattern: '{word}(?:[,;]? {word}){0,60}'}

classes:
  Opinion:
    keywords: [court, opinion, opinions, appeal, appeals, docket, v, vs, in re]
    key: [docket_number, date_filed]
    properties:
      case_name:
        count: 1
        keywords: [case title, title, caption, parties, style, short title]
        pattern: '(?:(?i:in re|(?:in the )?(?:matter|interest|int\.|estate|marriage|adoption|guardianship|petition|application|appeal) of|ex parte):?|{party},? (?i:vs?\.?|versus)) {party}'
        preceded_by: '(?:^|: | [-–—|] )(?:{code}[ ,:.–—-]+)*+'
      docket_number:
        frame: identifier
        count: 1
        keywords: [docket, dkt, case number, case no, "case #", appeal number, appeal no, cause number]
        unless: [lower court, trial court, district court no, circuit court no, superior court no, originating, citation, cite, slip opinion, doc]
        values: ['{docket}', '{identifier}', {pattern: '{plain-number}', preceded_by: '^|Nos?\. ?|#|, ', followed_by: '$|[,.:]? (?!\p{Ll})'}]
      date_filed:
        frame: date
        count: 1
        keywords: [filed, decided, released, release date, decision date, opinion date, issued, published, pub date, disposition date,
                   judgment date]
        unless: [argued, argument, submitted, heard, hearing, revised, updated]
      citation: {pattern: '\b\d{1,4} (?:\p{Lu}[\pL.]*(?:\dd|\dth)? ){1,3}\d{1,5}\b(?!/)', except: '{months}| [Vv][Ss]?\. ', keywords: [cite]}
      judge: {frame: person, needs_keyword: true, keywords: [author, justice, authoring judge, opinion by], unless: [trial]}

examples:
  - text: |
      <h2>Filed March 4, 2021</h2>
      <ul><li>20-1187: Marsh v. Ridgeway Transit, Inc.</li><li>20-1342: In re Estate of Olin</li></ul>
    records:
      - {case_name: 'Marsh v. Ridgeway Transit, Inc.', docket_number: 20-1187, date_filed: 2021-03-04}
      - {case_name: In re Estate of Olin, docket_number: 20-1342, date_filed: 2021-03-04}
