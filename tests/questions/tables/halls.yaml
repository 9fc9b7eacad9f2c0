ontology:
  name: halls
  locale: en-GB
  classes:
    Hall:
      properties:
        name: {frame: title, count: 1}
        country: {lexicon: countries}
        capacity: integer
        rent: {frame: money, count: 1}
        deposit: money
        opens: time
        inspected: date
        in_use: boolean
        listed_building: {frame: boolean, keywords: [historic]}
        meals_included: boolean
        allergens: {lexicon: [nuts, gluten, milk], count: 0..*}
        twin: text
        distance: {frame: quantity, unit: km}
label: name
records: |
  name,country,capacity,rent,deposit,opens,inspected,in_use,listed_building,meals_included,allergens,twin,distance
  Ash,France,40,£0,£90,09:00,2025-02-10,yes,yes,yes,nuts,Birch,5
  Birch,Italy,80,£100,£110,18:30,2025-05-02,no,,no,gluten,Oak,21
  Cedar,France,200,£300,£280,14:00,,,,,milk,,
questions: |
  out of use => Birch
  not in use => Birch
  not out of use => Ash
  not historic => Birch, Cedar
  meals not included => Birch
  meals not needed => Birch
  is cedar in use => Cedar
  free halls => Ash
  halls that aren't free => Birch, Cedar
  paid => Birch, Cedar
  dairy free => ! nothing in the question
  free parking => ! nothing in the question
  nut and gluten free => Cedar
  with nuts and gluten free => Ash
  french halls => Ash, Cedar
  french/italian => Ash, Birch, Cedar
  chepest in frnace => Ash
  evening halls => Birch
  opens after 6 => Birch
  inspected in feb => Ash
  inspected before may 2025 => Ash
  inspected after march 2025 => Birch
  further than 10k => Birch
  uninspected => Cedar
  for 50 people => Birch, Cedar
  capacity 80 => Birch
  under 105 => ! ambiguous
  rent high to low => > Cedar, Birch, Ash
  the first hall => Ash
  twin for birch => twin=Oak
  rent above deposit => ! comparing one property with another
  average hall => ! needs the name of a property
  total halls => count=3
  # of halls => count=3
  how many france vs italy => country=France count=2, country=Italy count=1
