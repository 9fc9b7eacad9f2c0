ontology: recipe
label: title
records:
  - {title: Pea Soup, author: Ann Lee, total_time: 35 min, yields: 4, ingredients: [500 g peas, 1 onion, 1 l stock]}
  - {title: Chicken Curry, author: Ravi Shah, total_time: 1 hr 20 min, yields: 6, ingredients: [1 chicken, 2 onions, 3 cloves garlic, 200 g rice]}
  - {title: Pancakes, author: Ann Lee, total_time: 20 min, yields: 2, ingredients: [2 eggs, 100 g flour]}
  - {title: Crème Brûlée, author: Luc Morel, total_time: 3 hours, yields: 4, ingredients: [4 eggs, 500 ml cream, 80 g sugar]}
  - {title: Fried Rice, yields: 2, ingredients: [300 g rice, 1 egg, 100 g chicken, 1 clove garlic, 50 g peas]}
questions: |
  recipes under 30 minutes => Pancakes
  quicker than an hour => Pea Soup, Pancakes
  recipes that take longer than 1.5 hours => Crème Brûlée
  quickest recipe => Pancakes
  recipes with eggs => Pancakes, Crème Brûlée, Fried Rice
  with garlic and peas => Fried Rice
  with flour or cream => Pancakes, Crème Brûlée
  chicken recipes without onions => Fried Rice
  egg-free recipes => Pea Soup, Chicken Curry
  serves 4 => Pea Soup, Crème Brûlée
  at least 4 servings => Pea Soup, Chicken Curry, Crème Brûlée
  recipes by Ann Lee => Pea Soup, Pancakes
  creme brulee => Crème Brûlée
  ingredients of pancakes => ingredients=100 g flour;2 eggs
  how many ingredients are in the chicken curry => count=4
  more than 3 ingredients => Chicken Curry, Fried Rice
  recipe with the fewest ingredients => Pancakes
  average total time of recipes by Ann Lee => average_total_time=PT27M30S
  how long does pea soup take => total_time=PT35M
  how many recipes per author => author=Ann Lee count=2, count=1, author=Luc Morel count=1, author=Ravi Shah count=1
  recipes with only garlic => ! nothing but
  recipes with garlic only => ! nothing but
  recipes without both garlic and peas => ! denying 'both'
