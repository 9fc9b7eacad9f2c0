version: 1
description: The import sheet of the institute's library.

fields:
  ACCESSION: number
  TITLE: {from: title, case: upper}
  AUTHORS: {from: authors, names: inverted, join: ' / '}
  REPORT DATE: {from: date, date: DD MMM YYYY, case: upper}
  FILE: _source
