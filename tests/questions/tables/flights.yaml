ontology:
  name: flight
  lexicons:
    cities: [London, Paris, [New York, NYC], Oslo]
  classes:
    Flight:
      properties:
        number: {frame: identifier, count: 1}
        airline: {}
        origin: {lexicon: cities, keywords: [from]}
        destination: {lexicon: cities, keywords: [to]}
        departure: {frame: time, keywords: [departs, leaves]}
        arrival: {frame: time, keywords: [arrives]}
        duration: duration
        stops: integer
        fare: {frame: money, unit: USD}
label: number
records: |
  number,airline,origin,destination,departure,arrival,duration,stops,fare
  BA117,British Airways,London,New York,08:25,11:05,7h 40m,0,640
  AF1081,Air France,London,Paris,17:30,19:50,1h 20m,0,120
  SK812,SAS,Oslo,London,06:10,09:30,4h 20m,1,95
  AF006,Air France,Paris,New York,13:30,20:45,13h 15m,2,480
questions: |
  flights from London to NYC => BA117
  flights to London => SK812
  London flights => BA117, AF1081, SK812
  from Oslo or Paris => SK812, AF006
  flights leaving before 9am => BA117, SK812
  arriving after 19:00 => AF1081, AF006
  earliest departure => SK812
  latest arrival => AF006
  fastest flight to New York => BA117
  flights under 5 hours with 0 stops => AF1081
  at most one stop => BA117, AF1081, SK812
  flights with no stops => BA117, AF1081
  Air France flights under $200 => AF1081
  cheapest flight not on SAS => AF1081
  fare of ba117 => fare=640
  average fare by airline => airline=Air France average_fare=300, airline=British Airways average_fare=640, airline=SAS average_fare=95
  how many flights go to New York => count=2
  flights from Tokyo =>
  list flights by fare => > SK812, AF1081, AF006, BA117
  duration between 1 and 5 hours => AF1081, SK812
