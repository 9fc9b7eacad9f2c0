ontology:
  name: shelter
  locale: en-US
  classes:
    Animal:
      properties:
        name: {frame: title, count: 1}
        species: {lexicon: [[dog, puppy], [cat, kitten], rabbit]}
        breed: {}
        sex: {lexicon: [[male, boy], [female, girl]]}
        age: {frame: duration}
        weight: {frame: quantity, unit: kg}
        adoption_fee: money
        vaccinated: boolean
        good_with_children: boolean
        intake_date: date
        state: {lexicon: us-states}
        zip: {pattern: '\b\d{5}\b'}
        email: email
label: name
records: |
  name,species,breed,sex,age,weight,adoption_fee,vaccinated,good_with_children,intake_date,state,zip,email
  Max,dog,Golden Retriever,male,3 years,31,$250,yes,yes,2024-02-10,Oregon,97301,max@example.org
  Bella,dog,Labrador Retriever,female,8 months,18,$400,no,yes,2024-06-01,Indiana,46201,
  Luna,cat,Siamese,female,5 years,4.2,$90,yes,no,2023-11-20,Oregon,97201,luna@example.org
  Thumper,rabbit,Dutch,male,10 weeks,0.9,$30,no,,2024-06-15,Maine,04101,
  Lucky,cat,Maine Coon,male,12 years,7.5,$0,yes,yes,2022-08-05,Texas,73301,
questions: |
  female dogs => Bella
  dogs and cats in Oregon => Max, Luna
  retrievers => Max, Bella
  maine coons => Lucky
  animals in Maine => Thumper
  cats younger than 6 years => Luna
  animals under a year old => Bella, Thumper
  dogs over 2 years old => Max
  the oldest cat => Lucky
  youngest animal => Thumper
  animals weighing less than 10 pounds => Luna, Thumper
  between 10 and 50 lbs => Bella, Lucky
  how heavy is Luna => weight=4.2
  how much does Bella weigh => weight=18
  how old is Max => age=P3Y
  what breed is Lucky => breed=Maine Coon
  vaccinated dogs that are good with children => Max
  not vaccinated => Bella, Thumper
  unvaccinated males => Thumper
  cats that aren't good with children => Luna
  is Luna vaccinated => Luna
  fee under 100 => Luna, Thumper, Lucky
  fee of $0 => Lucky
  $100 to $300 => Max
  animals with an intake date in June 2024 => Bella, Thumper
  intake before 2024 => Luna, Lucky
  animals in zip 97301 => Max
  04101 => Thumper
  luna@example.org => Luna
  animals without an email => Bella, Thumper, Lucky
  email of Max => email=max@example.org
  count the cats => count=2
  how many animals of each species are there => species=cat count=2, species=dog count=2, species=rabbit count=1
  how many males and females => count=5
  average weight per species => species=cat average_weight=5.85, species=dog average_weight=24.5, species=rabbit average_weight=0.9
  sum of fees for dogs => total_adoption_fee=650
  what is the lowest fee => adoption_fee=0
  list the three heaviest animals => > Max, Bella, Lucky
  order by weight from highest to lowest => > Max, Bella, Lucky, Luna, Thumper
  male cats or female dogs => Bella, Lucky
  either a rabbit or vaccinated => Max, Luna, Thumper, Lucky
  all animals other than dogs => Luna, Thumper, Lucky
  dogs, but no labradors => Max
  not a cat and not a dog => Thumper
  cats not in Texas or Oregon =>
  which state has the most animals => state=Oregon count=2
  animals whose name is Bella or Luna => Bella, Luna
  heavier than 5kg but lighter than 20kg => Bella, Lucky
  weight greater than or equal to 18 => Max, Bella
  what species are available => species=cat, species=dog, species=rabbit
