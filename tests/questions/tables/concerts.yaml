ontology:
  name: concert
  classes:
    Concert:
      properties:
        title: {frame: title, count: 1}
        venue: {}
        date: date
        start_time: {frame: time, range: '10:00..23:00'}
        length: {frame: duration, unit: minutes}
        ticket_price: {frame: money, unit: EUR}
        rating: {frame: number, range: 0..5}
        sold_out: boolean
label: title
records: |
  title,venue,date,start_time,length,ticket_price,rating,sold_out
  Bach at Noon,St Mary,2025-03-04,12:00,45,0,4.2,no
  Night Jazz,Blue Cellar,2025-03-21,21:30,120,18.50,4.8,yes
  Spring Gala,Town Hall,2025-04-12,19:00,150,42,3.9,no
questions: |
  concerts after 6pm => Night Jazz, Spring Gala
  starting between 6 and 8 pm => Spring Gala
  concerts in March 2025 at the Blue Cellar => Night Jazz
  on 12 April 2025 => Spring Gala
  sold out concerts => Night Jazz
  not sold out and under 20 euros => Bach at Noon
  best rated concert => Night Jazz
  rating of at least 4 => Bach at Noon, Night Jazz
  shorter than 2 hours => Bach at Noon
  total length => total_length=PT5H15M
  where is the spring gala => venue=Town Hall
  top 2 by ticket price => > Spring Gala, Night Jazz
