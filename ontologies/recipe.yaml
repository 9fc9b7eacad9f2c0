name: recipe
description: Cooking recipes.
prefixes: {schema: "https://schema.org/"}

classes:
  Recipe:
    iri: schema:Recipe
    keywords: [ingredients, you will need, you'll need, what you need, recipe, recipes, prep time, cook time, serves, servings,
               zutaten, rezept, ingrédients, recette, ingredientes, receta, receita, ingredienti, ricetta, ingrediënten, recept,
               ingredienser, składniki, ингредиенты]
    properties:
      title: {frame: title, count: 1, iri: schema:name, keywords: [recipe name, recipe title]}
      author:
        frame: person
        iri: schema:author
        needs_keyword: true
        keywords: [by, recipe by, written by, posted by, author name, byline, contributor, recipe from, recipe courtesy of,
                   "hi, I'm", "hey, I'm", "hello, I'm", "hi there, I'm", "hey there, I'm", "welcome! I'm",
                   rezept von, autor, autorin, recette de, auteur, receta de, ricetta di, autore]
        unless: [photo by, photos by, photography by, photograph by, photographs by, styling by, styled by, reviewed by, tested by,
                 powered by, design by, designed by, sponsored by, inspired by, adapted from, browse by, search by, filter by,
                 sort by, by course, by cuisine, by diet, by season, by category, by ingredient, comment, says]
      total_time:
        frame: duration
        iri: schema:totalTime
        needs_keyword: true
        keywords: [total, ready in, takes, start to finish, prep and cook time, prep + cook time,
                   gesamtzeit, gesamt, fertig in, temps total, tiempo total, tempo totale, tempo total, totale tijd]
        unless: [it takes, prep, cook, active, arbeitszeit, vorbereitung, kochzeit, backzeit, préparation, cuisson, preparación, cocción, cottura]
      yields:
        frame: integer
        iri: schema:recipeYield
        range: 1..200
        values:  # of "4-6", the low end
          - {pattern: '(?<!\d–){integer}', weak: true}
          - {pattern: '\b\d\d?(?=[-–]\d\d?\b(?![-/]))', weak: true}
        keywords: [yield, serves, servings, makes, portions, feeds, portionen, personen, personnes, raciones, porciones, personas,
                   porzioni, persone, dosi, porções, porties, portioner]
        hints: [people, persons]
        unless: [serving size, per serving, calories]
      ingredients:
        frame: text
        count: 1..*
        iri: schema:recipeIngredient
        needs_keyword: true
        keywords: [ingredient, you will need, you'll need, what you'll need, what you need, zutaten, ingrédients, ingredientes,
                   ingredienti, ingrediënten, ingredienser, składniki, ингредиенты]
        unless: [instructions, directions, method, preparation, steps, notes, nutrition, nutritional, per serving, each serving,
                 equipment, utensils, tools, tips, zubereitung, anleitung, nährwerte, préparation, étapes, preparación,
                 elaboración, instrucciones, preparazione, procedimento, modo de preparo, bereiding, przygotowanie, приготовление]
        pattern: '(?<=^\W{0,2})(?!\d+[.)] |\d(?:/\d)?x\b)[\d¼-¾⅓⅔⅛].*\pL{3}.*|^\pL[\pL ,''’-]{2,50} \d[\d.,/]* ?(?:g|kg|ml|oz|tsp|tbsp)$'

examples:
  - text: "Pea Soup\nServes 4\nTotal time: 35 min\n\nIngredients:\n- 500 g peas\n- 1 onion, chopped"
    records: [{title: Pea Soup, yields: 4, total_time: PT35M, ingredients: [500 g peas, '1 onion, chopped']}]
