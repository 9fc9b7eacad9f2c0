ontology:
  name: clothes
  classes:
    Garment:
      properties:
        name: {frame: title, count: 1}
        size: {}
        condition: {}
        status: {lexicon: [available, sold]}
        vintage: {lexicon: [vintage, modern]}
        added: date
        price: money
label: name
records: |
  name,size,condition,status,vintage,added,price
  Long Coat,large,new,available,modern,2024-01-05,$120
  Silk Scarf,small,used,sold,vintage,2024-03-09,$15
  High Boots,medium,new,sold,modern,2023-12-01,$80
questions: |
  small garments => Silk Scarf
  new and available => Long Coat
  not new => Silk Scarf
  the newest => Silk Scarf
  large or medium, under $100 => High Boots
  anything long => Long Coat
  vintage => Silk Scarf
  low price => > Silk Scarf, High Boots, Long Coat
