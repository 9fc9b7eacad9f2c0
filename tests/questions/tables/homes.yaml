ontology:
  name: home
  locale: en-GB
  classes:
    Home:
      properties:
        name: {frame: title, count: 1}
        town: {}
        rent: money
        bedrooms: {frame: integer, keywords: [bed, br]}
        bathrooms: {frame: integer, keywords: [bath]}
        area: {frame: quantity, unit: m²}
        furnished: boolean
        has_garage: boolean
        available_from: date
        noise: {frame: integer, less: [quiet], more: [loud, noisy]}
label: name
records: |
  name,town,rent,bedrooms,bathrooms,area,furnished,has_garage,available_from,noise
  Mill Cottage,Leeds,£950,2,1,68,yes,no,2024-03-01,35
  Harbour Loft,Whitby,£1400,3,2,110,no,yes,2024-05-15,55
  Leeds Road Studio,York,£600,1,1,30,yes,,2024-04-10,62
  Oak House,St Albans,£2100,4,3,185,no,yes,2024-09-01,40
questions: |
  3 bedrooms => Harbour Loft
  3+ bed homes under £2000 => Harbour Loft
  2 or more bathrooms => Harbour Loft, Oak House
  2-3 bedroom homes => Mill Cottage, Harbour Loft
  4br 3 bath => Oak House
  homes in Leeds => Mill Cottage
  in leeds or st albans => Mill Cottage, Oak House
  furnished homes => Mill Cottage, Leeds Road Studio
  unfurnished with a garage => Harbour Loft, Oak House
  without a garage => Mill Cottage
  bigger than 1000 sq ft => Harbour Loft, Oak House
  the largest home under 1500 pounds => Harbour Loft
  quietest home => Mill Cottage
  louder than 50 => Harbour Loft, Leeds Road Studio
  available before 01/05/2024 => Mill Cottage, Leeds Road Studio
  available between April and June 2024 => Harbour Loft, Leeds Road Studio
  homes under 1000 => Mill Cottage, Leeds Road Studio
  homes with at least 2 => ! ambiguous
  average rent by number of bedrooms => bedrooms=1 average_rent=600, bedrooms=2 average_rent=950, bedrooms=3 average_rent=1400, bedrooms=4 average_rent=2100
  most bedrooms => Oak House
