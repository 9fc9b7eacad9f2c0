name: job
description: Job postings.
prefixes: {schema: "https://schema.org/"}

classes:
  Job:
    iri: schema:JobPosting
    properties:
      title: {frame: title, count: 1, iri: schema:title, keywords: [job title, position]}
      company: {frame: organization, iri: schema:hiringOrganization, keywords: [employer, company name, posted by, recruiter]}
      location: {frame: place, iri: schema:jobLocation, keywords: [job location, locations, based in]}
      date_posted: {frame: date, iri: schema:datePosted, keywords: [posted, post date, published, listed, added], hints: [updated], unless: [start, closing, expires, deadline]}

examples:
  - text: "Night Baker\nCompany: Mill Lane Bread\nLocation: Leeds\nPosted: 3 May 2024"
    records: [{title: Night Baker, company: Mill Lane Bread, location: Leeds, date_posted: 2024-05-03}]
