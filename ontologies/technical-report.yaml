name: technical-report
description: A technical report, from its documentation page, such as Standard Form 298 or DOT F 1700.7, or else from its cover.
records: one
locale: en-US
prefixes: {dcterms: "http://purl.org/dc/terms/", dc: "http://purl.org/dc/elements/1.1/", bibo: "http://purl.org/ontology/bibo/"}

frames:
  institution: {pattern: '(?=\p{Lu})(?i:University|Institute|College|Laborator(?:y|ies)|Cent(?:er|re)|Corporation|Company|School|Associates|Geological Survey)'}
  code: {pattern: '(?<![\w./-])(?=[\w./()–—-]{0,40}\d)\w++(?:[./–—-]{1,2}\w++|\(\w{1,4}\)\w*+)*+'}
  lettered-code: {pattern: '(?<![\w./-])(?=[A-Z][A-Z\d/.–—-]{0,40}\d)[A-Z\d]++(?:[./–—-]{1,2}[A-Za-z\d]++)++'}
  # All of a number that has a box to itself, with the letters of its series and without its volume or task.
  numbering:
    pattern: >-
      (?x) (?<![\w./-]) (?<!(?i:\b(?:vol|volume|part|rev|revision|block|box|item|task|order|wo|doi)\b(?:\W{1,3}no)?\W{1,3})|doi\.org/)
      (?: (?: (?!(?i:report|no|number|contract|grant|project|task|order|vol|and|doi)\b) \p{Lu}[\p{Lu}/&-]{1,14}\ ){1,3}
      (?: (?:Technical\ )?(?:Report|Paper|Note|Document)\ (?:No\.\ ?)? )? )?
      (?!10\.\d{4,}/) {code} (?:\ (?:\p{Lu}\ )?\d[\w-]*+)*

classes:
  Report:
    iri: bibo:Report
    properties:
      title: {frame: document-title, count: 1, iri: dcterms:title, keywords: [title and subtitle]}
      authors: {frame: document-author, count: 0..*, iri: dc:creator, unless: [prepared for, technical monitor, project manager]}
      report_date: {frame: document-date, iri: dcterms:date, keywords: [report date]}
      report_number:
        role: detail
        count: 0..*
        iri: dcterms:identifier
        keywords: [report no, report number, technical report, technical note, technical memorandum, technical paper,
                   research report, contractor report, open-file report, publication no, publication number]
        unless: [contract, contract no, contract number, grant, grant no, grant number, project, project no, task, isbn, issn]
        values:
          - {pattern: '{lettered-code}', preceded_by: '^', followed_by: '$', except: '^\w{1,2}.\d{1,2}$'}
          - {pattern: '(?=[A-Z/]{2,15} ){numbering}', preceded_by: '^', followed_by: '$', except: '[a-z]|^\D*(?:\d\d?|(?:19|20)\d\d(?:-(?:19|20)\d\d)?)$|^(?:ISBN|ISSN|PO|BOX|[A-Z]{2} \d{5})\b|^\D*\d\d? \d{4}$'}
          - {pattern: '{numbering}', except: '^(?:19|20)\d\d$', weak: true}
      contract_number:
        role: detail
        count: 0..*
        keywords: [contract, contract no, contract number, grant, grant no, grant number, contract or grant no, cooperative agreement,
                   award no, award number]
        values: [{pattern: '{code}', except: '^.{1,4}$', weak: true}]
      performing_organization:
        role: detail
        iri: dc:publisher
        keywords: [performing organization, contracting organization, prepared by, performed by]
        unless: [prepared for, sponsored by, submitted to, funded by, in cooperation with, available from]
        values:
          - pattern: '(?:\p{Lu}[\pL&.''’-]* (?:(?:of|for|and|the|&) ){0,2}){0,6}(?:{institution}|Inc\.|LLC)(?: (?:OF|of|for|at)(?: (?:the |and )?\p{Lu}[\pL-]*){1,4})?'
            preceded_by: '(?:^|, |: |[Bb]y (?:the )?)'
            followed_by: '(?:$|,)'
            except: '^\S+$|^(?i:School|College) (?i:of)'
          - {pattern: '\p{Lu}[^,:]{1,60}, (?:Inc\.|LLC)', preceded_by: '(?:^|: |[Bb]y )'}

forms:
  # The editions of SF 298, DD 1473, DOT F 1700.7, OF 272 and NRC 335, and the pages that other bodies model on them.
  documentation page:
    named: &names [Standard Form 298, SF 298, DOT F 1700.7, DD Form 1473, Documentation Page, Standard Title Page, Title and Subtitle,
                   Title & Subtitle, Bibliographic Data Sheet, Performing Organization Name]
    fields:
      title: &title
        captions: [title and subtitle, title]
        pattern: '(?s)\A(?:Title:\s+|\(U\)\s+)?(?P<value>.+?)(?:\s+\((?:U|Unclassified)\))?\Z'  # without its security marking
      authors: &authors [author, personal author, author and editor]
      report_date: &date [report date, date of report, date report published, publication date]
      report_number: &number
        captions: [report number, performing organization report number, monitoring organization report number, agency report number,
                   sponsor/monitor's report number, sponsoring/monitoring report number, sponsoring/monitoring agency report number,
                   sponsoring agency report number, sponsor report number]
        pattern: '{numbering}'
      contract_number:
        captions: [contract or grant number, contract number, grant number, fin or grant number, procurement instrument identification number]
        pattern: '{numbering}'
      performing_organization: &organization
        captions: [performing organization name and address, performing organization name, performing organization,
                   name of performing organization]
        # The first line that is a name, without an address. It goes on where a name cannot end, or the next line cannot be one.
        pattern: >-
          (?x) \A (?: (?i:and\ address\S*|commander|commanding\ officer|director) ,?\n )? [¹*]? (?P<value> \d?\p{Lu} [^,\n]*?
          (?: (?: (?<=\ (?:of|and|for|the|&)) \n | \n (?={institution}(?:[,\n]|$)) | ,\ (?=\pL+\ &) ) [^,\n]+? )?
          (?: ,?\ (?:Inc|Ltd|LLC)\b\.? | (?<=University\ of\ \pL+) ,\ \p{Lu}\p{Ll}+ (?:\ \p{Lu}\p{Ll}+)? (?=\n|$)
          | (?<={institution}) (?=(?:\ \p{Lu}\p{Ll}+){1,2},\ [A-Z]{2}\ \d{5})
          | (?= \ \d | \ P\.?\ ?O\.?\ Box | \ (?i:attn)\b | \ One\ \p{Lu} | , | $
          | (?<!\ (?:of|and|for|the|&)) \n (?!{institution}(?:[,\n]|$)) ) ) )
    other_captions: &others [performing organization code, program element number, project number, task number, work unit number,
                             type of report and period covered, dates covered]
  SF 298 (2-89):
    named: *names
    fields:
      title: *title
      authors: *authors
      report_date: *date
      report_number: *number
      contract_number:
        # The box also holds programme, project, task and work unit numbers, each after its own letters.
        captions: funding numbers
        pattern: >-
          (?x) (?<![\w./-]) (?: (?:[CG]|(?i:contract|grant)(?:\ (?i:no\.?|number))?) (?:\ ?[:–-]\ ?|\ ) (?=\S{5}) (?P<value>{code}) | [CG]-(?P<value>[A-Z]\w+(?:-\w+)+)
          | (?<!\b(?:PE|PR|TA|WU|JON|RTOP|WBS|(?i:project|task|unit|element))(?:\ (?i:no\.?|number))?[\ :–-]{1,3}) (?!(?:PE|PR|TA|WU|JON|RTOP|WBS)\b)
          (?P<value>{lettered-code}) )
      performing_organization: *organization
    other_captions: *others

examples:
  - text: |
      Report Documentation Page
      Title and subtitle: Scour at Bridge Piers
      Report date: March 2018
      Report no.: TR-2018-04
    records: [{title: Scour at Bridge Piers, report_date: 2018-03, report_number: [TR-2018-04]}]
  - text: |
      <p>WCI-TR-2018-04</p>
      <h1>Scour at Bridge Piers</h1>
      <p>Maren Okafor and John Reed</p>
      <p>Westhaven Coastal Institute</p>
      <p>March 2018</p>
      <p>Prepared under Contract No. C-77-310</p>
    records:
      - {title: Scour at Bridge Piers, authors: [Maren Okafor, John Reed], report_date: 2018-03, report_number: [WCI-TR-2018-04],
         contract_number: [C-77-310], performing_organization: Westhaven Coastal Institute}
