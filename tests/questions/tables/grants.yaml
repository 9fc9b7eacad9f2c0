ontology:
  name: grants
  classes:
    Grant:
      properties:
        title: {frame: title, count: 1}
        funder: organization
        amount: money
        duration: duration
label: title
records: |
  title,funder,amount,duration
  Seed Fund,Alder Institute,$4000,1 week
  Travel Award,Keene Foundation,$900,3 days
  Pilot Study,Keene Foundation,$25000,2 years
questions: |
  largest grant => Pilot Study
  smallest 2 grants => > Travel Award, Seed Fund
  best grant => ! say what 'best' is about: amount or duration
  who funds the travel award => funder=Keene Foundation
  week-long grants => Seed Fund
  7+ days => Seed Fund, Pilot Study
