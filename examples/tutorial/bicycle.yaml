name: bicycle
locale: en-US
classes:
  Bicycle:
    properties:
      name: {frame: title, count: 1, keywords: [bicycle]}
      brand: {lexicon: [Trek, Giant, Bianchi], keywords: [make]}
      price: {frame: money, count: 1, keywords: [selling, obo], unless: [retail]}
      size: {frame: quantity, unit: cm, range: 40..65, keywords: [frame]}
      colour: {keywords: [color]}
