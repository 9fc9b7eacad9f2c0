ontology:
  name: bicycle
  classes:
    Bicycle:
      properties:
        name: {frame: title, count: 1}
        brand: {lexicon: [{name: Trek, iri: "https://example.org/trek"}, Giant, Bianchi]}
        price: money
        weight: quantity
        colour: {}
        seller: {class: Seller}
    EBike:
      extends: Bicycle
      keywords: [electric]
      properties:
        battery: {frame: quantity, unit: Wh}
    Seller:
      properties:
        name: person
        town: {}
label: name
documents:
  - "Marlin\nBrand: Trek\nPrice: €450\nWeight: 13.5 kg\nColour: celeste\nSeller: Ann Lee\nTown: Ghent"
  - "Volta\nElectric\nBrand: Giant\nPrice: €1900\nWeight: 50 lb\nBattery: 500 Wh\nColour: black\nSeller: Bob Stone\nTown: Leeds"
  - "Sprint\nBrand: Bianchi\nPrice: £800\nWeight: 8900 g\nColour: celeste\nSeller: Ann Lee\nTown: Ghent"
  - "Verve\nElectric\nBrand: Trek\nPrice: £1500\nWeight: 21 kg\nBattery: 0.4 kWh"
questions: |
  treks => Marlin, Verve
  trek or giant => Marlin, Volta, Verve
  electric bicycles => Volta, Verve
  e-bikes with a battery over 0.45 kWh => Volta
  not electric => Marlin, Sprint
  celeste => Marlin, Sprint
  lighter than 14 kg => Marlin, Sprint
  heaviest bicycle => Volta
  under €1000 => Marlin
  price under 1000 => ! say which
  cheapest bicycle => Marlin, Sprint
  average price => average_price=1175 average_price_unit=EUR, average_price=1150 average_price_unit=GBP
  sold by Ann Lee => Marlin, Sprint
  seller in Leeds => Volta
  how many bicycles by brand => brand=Trek count=2, brand=Bianchi count=1, brand=Giant count=1
  how many sellers => count=2
  how many sellers in Ghent => count=1
  which seller has the most bicycles => seller.name=Ann Lee seller.town=Ghent count=2
  how many bicycles by seller => seller.town=Ghent count=2, count=1, seller.town=Leeds count=1
  the lightest bicycle of each seller => Sprint, Volta
