name: death-register
description: >-
  German parish registers of deaths in the tabular form of the 19th century. The properties stand in the form's order,
  and their values are the cells as written.
locale: de-DE
records: many

classes:
  Death:
    properties:
      name: {count: 1, keywords: [Name des Verstorbenen, Tauf- und Zuname, Vor- und Familienname, Verstorbene]}
      occupation_religion: {keywords: [Stand und Religion, Stand, Religion, Beruf, Gewerbe, Charakter, Konfession]}
      residence:
        keywords: [Landgericht Aufenthaltsort Nummer des Hauses, Landgericht, Aufenthaltsort, Aufenthalt, Wohnort, Wohnung, Ortschaft, Hausnummer, Bezirksamt]
      marital_status: {keywords: [ledig oder verheiratet, ledig, verheirathet, verehelicht, verwitwet, Familienstand]}
      cause_of_death: {keywords: [Krankheit Arzt Hebamme, Krankheit, Todesart, Todesursache, Arzt]}
      death:
        keywords: [Tag Monat Jahr und Stunde des Todes, Tag und Stunde des Hinscheidens, Zeit des Todes, Zeit des Ablebens, Sterbetag, Sterbezeit, Todestag, gestorben]
        unless: [Beerdigung, Begräbnis]
      burial: {keywords: [Tag und Ort der Beerdigung, Beerdigung, Begräbnis, Begräbnistag, Beerdigungstag, beerdigt]}
      age: {keywords: [Alter, Alter Jahre, Lebensalter]}
      age_months: {keywords: [Alter Monate]}
      age_days: {keywords: [Alter Tage]}
      priest: {keywords: [Pfarrer oder dessen Stellvertreter, Pfarrer, Stellvertreter, Priester, Geistlicher, Seelsorger, begraben von]}
      remarks: {keywords: [Bemerkungen, Anmerkungen]}
