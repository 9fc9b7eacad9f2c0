ontology:
  name: boat
  classes:
    Boat:
      properties:
        name: {frame: title, count: 1}
        builder: {lexicon: [Moody, Westerly, Sadler]}
        model: {lexicon: [Centaur, Konsort, Eclipse]}
        hull: {lexicon: [white, blue, red], count: 1}
        seller: {class: Seller}
    Seller:
      properties:
        port: {lexicon: [Poole, Oban]}
        phone: phone
label: name
records: |
  name,builder,model,hull,port,phone
  Tern,Westerly,Centaur,white,Poole,+44 1202 555101
  Skua,Westerly,Centaur,blue,Poole,+44 1202 555102
  Auk,Westerly,Konsort,red,Oban,
  Gull,Moody,Eclipse,red,Oban,
  Swift,Sadler,,white,,
questions: |
  moody or westerly centaur => Gull, Tern, Skua
  sadler, moody or westerly konsort => Swift, Gull, Auk
  westerly konsort or eclipse => Auk, Gull
  not moody or westerly centaur => Auk, Swift
  red or blue centaur => Skua
  how many sellers => count=3
  which seller has the most boats => seller.port=Oban count=2
  how many boats by port and phone => seller.port=Oban count=2, count=1, seller.port=Poole count=1, seller.port=Poole count=1
  which ports have no moody => ! none of something
