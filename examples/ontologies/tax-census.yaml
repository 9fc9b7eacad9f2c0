name: tax-census
description: The Swedish and Finnish poll tax rolls (mantalslängder), which count the men and women of each household.
locale: sv-FI
records: many

classes:
  Household:
    properties:
      household: {count: 1, keywords: [personernas namn och födelseår samt orsaken till befrielse, personers namn, namn och födelseår]}
      paying_men: {frame: integer, keywords: [mantalspenningar betalande män, betalande män], unless: [icke, befriade]}
      paying_women: {frame: integer, keywords: [mantalspenningar betalande qvinnor, betalande kvinnor], unless: [icke, befriade]}
      total_men: {frame: integer, keywords: [summa folkmängd män, summa män]}
      total_women: {frame: integer, keywords: [summa folkmängd qvinnor, summa kvinnor]}
