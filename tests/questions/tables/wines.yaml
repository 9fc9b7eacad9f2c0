ontology:
  name: wine-list
  locale: de-DE
  classes:
    Wine:
      properties:
        name: {frame: title, count: 1}
        vintage: year
        grapes: {lexicon: [Riesling, [Pinot Noir, Spätburgunder], Merlot, Cabernet Sauvignon], count: 0..*}
        country: {lexicon: countries}
        style: {}
        price: money
        alcohol: {frame: quantity, unit: "%", less: [light], more: [strong]}
        volume: {frame: quantity, unit: ml}
        organic: boolean
        stock: {frame: integer, keywords: [bottles, in stock]}
        code: identifier
label: name
records:
  - {name: Steinberg, vintage: 2019, grapes: [Riesling], country: Germany, style: dry white, price: "14,50 €", alcohol: 11 %, volume: 750 ml, organic: true, stock: 24, code: W-1001}
  - {name: Clos Rouge, vintage: 2015, grapes: [Merlot, Cabernet Sauvignon], country: France, style: red, price: "1.250,00 €", alcohol: 14 %, volume: 1500 ml, organic: false, stock: 2, code: W-1002}
  - {name: Kaiserstuhl, vintage: 2021, grapes: [Pinot Noir], country: Germany, style: red, price: "22,00 €", alcohol: 13 %, volume: 750 ml, organic: true, stock: 0, code: W-1003}
  - {name: Dolce Vita, vintage: 2021, grapes: [Merlot], country: Italy, style: sweet red, price: "9,90 €", alcohol: 9 %, volume: 375 ml, stock: 60, code: X-2001}
questions: |
  red wines from Germany => Kaiserstuhl
  organic wines under 20€ => Steinberg
  non-organic reds => Clos Rouge
  spätburgunder => Kaiserstuhl
  merlot but not cabernet sauvignon => Dolce Vita
  wines from France or Italy, 2020 or later => Dolce Vita
  wines over €1,000 => Clos Rouge
  wines that cost less than 14.50 => Dolce Vita
  up to 14,50 € => Steinberg, Dolce Vita
  at most 11% alcohol => Steinberg, Dolce Vita
  the strongest wine => Clos Rouge
  stronger than 12% and cheaper than 100 euros => Kaiserstuhl
  more than 1 litre => Clos Rouge
  smallest volume => Dolce Vita
  fewer than 10 bottles => Clos Rouge, Kaiserstuhl
  stock = 0 => Kaiserstuhl
  vintage 2015 or 2019 => Steinberg, Clos Rouge
  vintage not 2021 => Steinberg, Clos Rouge
  not older than 2019 => Steinberg, Kaiserstuhl, Dolce Vita
  W-1003 => Kaiserstuhl
  code W-9999 =>
  what's the price of Dolce Vita? => price=9.9
  name and country of the oldest wine => name=Clos Rouge country=France
  total stock by country => country=France total_stock=2, country=Germany total_stock=24, country=Italy total_stock=60
  how many bottles in total => total_stock=86
  how many wines are organic => count=2
  how many wines per grape => grapes=Merlot count=2, grapes=Cabernet Sauvignon count=1, grapes=Pinot Noir count=1, grapes=Riesling count=1
  average alcohol of red wines => average_alcohol=12
  which country has the highest average price => country=France
  most expensive wine from each country => Clos Rouge, Kaiserstuhl, Dolce Vita
  wines with more than one grape => Clos Rouge
  wines between 10 and 25 euros, cheapest first => > Steinberg, Kaiserstuhl
  wines priced around €15 => Steinberg
  dry or sweet => Steinberg, Dolce Vita
  wines that are not fizzy => ! denies
  median price => ! beyond
