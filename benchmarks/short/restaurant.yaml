# The bundled restaurant, cut down to one line a property, to show how much of the work the engine does.
name: restaurant
classes:
  Restaurant:
    properties:
      name: {frame: title, count: 1}
      address: {frame: address}
      phone: {frame: phone}
      cuisine: {count: 0..*, keywords: [category]}
