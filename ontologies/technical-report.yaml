name: technical-report
description: A technical report, from its documentation page, such as Standard Form 298 or DOT F 1700.7, or else from its cover.
records: one
locale: en-US
prefixes: {dcterms: "http://purl.org/dc/terms/", dc: "http://purl.org/dc/elements/1.1/", bibo: "http://purl.org/ontology/bibo/"}

frames:
  institution: {pattern: 'University|Institute|College|Laborator(?:y|ies)|Cent(?:er|re)|Corporation|Company|School'}
  code: {pattern: '(?<![\w./-])(?=[\w./()–—-]{0,40}\d)\w++(?:[./–—-]{1,2}\w++|\(\w{1,4}\)\w*+)*+'}
  lettered-code: {pattern: '(?<![\w./-])(?=[A-Z][A-Z\d/.–—-]{0,40}\d)[A-Z\d]++(?:[./–—-]{1,2}[A-Za-z\d]++)++'}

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
        keywords: [report no, report number, technical report, technical note, technical memorandum, publication no, publication number]
        unless: [contract, contract no, contract number, grant, grant no, grant number, project, project no, task, isbn, issn]
        values:
          - {pattern: '{lettered-code}', preceded_by: '^', followed_by: '$', except: '^\w{1,2}.\d{1,2}$'}
          - {pattern: '(?:(?<![\w./-])[A-Z]{2,6} ){0,2}{code}', except: '^(?:DOI )?10\.\d{4,}/|^(?:19|20)\d\d$', weak: true}
      contract_number:
        role: detail
        count: 0..*
        keywords: [contract, contract no, contract number, grant, grant no, grant number, contract or grant no, cooperative agreement]
        values: [{pattern: '{code}', except: '^.{1,4}$', weak: true}]
      performing_organization:
        role: detail
        iri: dc:publisher
        keywords: [performing organization, prepared by, performed by]
        unless: [prepared for, sponsored by, submitted to, funded by, in cooperation with, available from]
        values:
          - pattern: '(?:\p{Lu}[\pL&.''’-]* (?:(?:of|for|and|the|&) ){0,2}){0,6}(?:{institution}|Inc\.|LLC)(?: (?:of|for|at)(?: (?:the |and )?\p{Lu}[\pL-]*){1,4})?'
            preceded_by: '(?:^|, |[Bb]y:? (?:the )?)'
            followed_by: '(?:$|,)'
            except: '^\S+$|^(?:School|College) of'

forms:
  SF 298 (2-89):
    named: &sf298 [Standard Form 298, SF 298, Report Documentation Page]
    fields:
      title: [title and subtitle, title]
      authors: [author, authors]
      report_date: report date
      report_number: [performing organization report number, sponsoring/monitoring agency report number]
      contract_number:
        # The box also holds programme, project, task and work unit numbers, each after its own letters.
        captions: funding numbers
        pattern: >-
          (?x) (?<![\w./-]) (?: (?:[CG]|(?i:contract|grant)(?:\ (?i:no\.?|number))?) (?:\ ?[:–-]\ ?|\ ) (?=\S{5}) (?P<value>{code}) | [CG]-(?P<value>[A-Z]\w+(?:-\w+)+)
          | (?<!\b(?:PE|PR|TA|WU|JON|RTOP|WBS|(?i:project|task|unit|element))(?:\ (?i:no\.?|number))?[\ :–-]{1,3}) (?!(?:PE|PR|TA|WU|JON|RTOP|WBS)\b)
          (?P<value>{lettered-code}) )
      performing_organization: &organization
        captions: [performing organization name and address, performing organization names and addresses, performing organization name]
        # The first line, without an address. It goes on where a name cannot end, or the next line cannot be one.
        pattern: &name '^\p{Lu}[^,\n]*?(?:(?:(?<= (?:of|and|for|the|&))\n|\n(?={institution}(?:[,\n]|$)))[^,\n]+?)?(?:,? (?:Inc|Ltd|LLC)\b\.?|(?= \d|,|$|(?<! (?:of|and|for|the|&))\n(?!{institution}(?:[,\n]|$))))'
  SF 298 (8-98):
    named: *sf298
    fields:
      title: [title and subtitle, title]
      authors: [author, authors]
      report_date: {captions: report date, pattern: '^(?i:(?:xx|00)[-/]){0,2}(?P<value>.+)'}
      report_number: [performing organization report number, sponsor/monitor's report number, sponsoring/monitoring agency report number]
      contract_number: [contract number, grant number]
      performing_organization: *organization
  DOT F 1700.7:
    named: [DOT F 1700.7, Technical Report Documentation Page, Technical Report Standard Title Page]
    fields:
      title: [title and subtitle, title]
      authors: [author, authors]
      report_date: report date
      report_number: [report no, report number, performing organization report no, performing organization report number]
      contract_number: [contract or grant no, contract or grant number, contract no]
      performing_organization: *organization
  # Many bodies have a page of their own that is modelled on those.
  documentation page:
    named: [Title and Subtitle, Report Documentation Page]
    fields:
      title: [title and subtitle, title]
      authors: [author, authors, personal author]
      report_date: [report date, date of report]
      report_number: [report no, report number, performing organization report no, performing organization report number, monitoring organization report number]
      contract_number: [contract or grant no, contract or grant number, contract number, grant number]
      performing_organization:
        captions: [performing organization name and address, performing organization name, name of performing organization]
        pattern: *name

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
