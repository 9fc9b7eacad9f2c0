ontology: car-ad
label: model
records: |
  year,make,model,price,mileage,colour,transmission,vin,phone
  2012,Honda,Civic,"$8,300",95000,red,automatic,1HGCM82633A004352,415-555-0134
  2008,Honda,Accord,"$5,500",142000,blue,manual,,
  2015,Honda,CR-V,"$14,900",61000,red,automatic,,
  2009,Chevrolet,Malibu,"$5,400",88000,silver,automatic,,503-555-0199
  2015,Toyota,Camry,"$11,200",72000,blue,automatic,,
  1998,Toyota,Corolla,"$1,900",210000,red,manual,,
  2013,Ford,F-150,,120000,black,automatic,,
  1967,Ford,Mustang,"$32,000",54000,,manual,,
questions: |
  red hondas under $9,000, 2012 or newer => Civic
  hondas => Civic, Accord, CR-V
  Show me all the chevys => Malibu
  chevy or ford => Malibu, F-150, Mustang
  hondas and toyotas under 9k => Civic, Accord, Corolla
  cars between $5,000 and $9,000 => Civic, Accord, Malibu
  $5-9k => Civic, Accord, Malibu
  cars from 2009-2013 => Civic, Malibu, F-150
  cars between 2009 and 2012 => Civic, Malibu
  newer than 2012 => CR-V, Camry, F-150
  cars older than 2000 => Corolla, Mustang
  cars from the 90s => Corolla
  2012 honda => Civic
  '09 chevy => Malibu
  not red => Accord, Malibu, Camry, F-150, Mustang
  hondas that aren't red => Accord
  neither red nor blue => Malibu, F-150, Mustang
  anything but hondas and toyotas => Malibu, F-150, Mustang
  toyotas, no manuals => Camry
  cars except red hondas => Accord, Malibu, Camry, Corolla, F-150, Mustang
  red hondas or blue toyotas => Civic, CR-V, Camry
  red hondas and blue toyotas => Civic, CR-V, Camry
  red, silver or black => Civic, CR-V, Corolla, Malibu, F-150
  under $2,000 or over $30,000 => Corolla, Mustang
  no more than $5,500 => Accord, Malibu, Corolla
  less than 70,000 miles => CR-V, Mustang
  under 100,000 km => CR-V, Mustang
  mileage over 130000 => Accord, Corolla
  hondas under 100k miles and under $10k => Civic
  cheapest honda => Accord
  the most expensive car => Mustang
  newest car => CR-V, Camry
  3 cheapest cars => > Corolla, Malibu, Accord
  the two oldest => > Mustang, Corolla
  second cheapest => Malibu
  lowest mileage toyota => Camry
  hondas sorted by price descending => > CR-V, Civic, Accord
  cheap hondas => > Accord, Civic, CR-V
  cheapest car of each make => Accord, Malibu, Corolla, Mustang
  how many hondas => count=3
  how many cars are there? => count=8
  how many cars by make => make=Honda count=3, make=Ford count=2, make=Toyota count=2, make=Chevrolet count=1
  how many makes => count=4
  how many porsches => count=0
  average price of toyotas => average_price=6550
  total mileage of fords => total_mileage=174000
  min and max price => min_price=1900 max_price=32000
  which make has the most cars => make=Honda count=3
  most common colour => colour=red count=3
  price of the 2008 accord => price=5500
  how much is the malibu => price=5400
  cars with no price => F-150
  cars with a phone => Civic, Malibu
  1HGCM82633A004352 => Civic
  who has the phone (503) 555-0199 => Malibu
  stick shift under 2000 => Corolla
  f150 => F-150
  hondas with a sunroof => Civic, Accord, CR-V ? sunroof
  hondas without a sunroof => ! 'without' denies
  flibber jabber => ! nothing in the question
  cars cheaper than the civic => ! 'than'
  cars under 30000 => ! ambiguous
  under €6,000 =>
  hondas under nine thousand dollars => Civic, Accord
  under 9000 mileage below 100000 => Civic, Malibu
  costing more than 10k but less than 20k => CR-V, Camry
  pre-2000 cars => Corolla, Mustang
  98 corolla => Corolla
  which colour is most common => colour=red count=3
  hondas with 4 doors => Civic, Accord, CR-V ? 4 doors
  cars less than 5 years old => ! '5 years'
  cheapest and most expensive car => ! by itself
  hondas or zorblaxes => ! alternatives
  ford or honda civic => F-150, Mustang, Civic
  fords and honda civics => F-150, Mustang, Civic
  honda civic or camry => Civic, Camry
  red or blue civic => Civic
  blue or red civic => Civic
  not only fords but also chevys => F-150, Mustang, Malibu
  only fords => F-150, Mustang
  which makes have no red cars => ! none of something
  cars above the average price => ! comparison with the average
