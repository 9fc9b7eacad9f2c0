name: birth-index
description: >-
  The ten-year indexes of French civil registers (tables décennales). Their pages often have no headings, so the given
  names and the dates are known by their values, and the surname by its place before them.
locale: fr-FR
records: many

lexicons:
  prenoms: [Adèle, Albert, Alexandre, Alfred, Alice, André, Anne, Antoine, Auguste, Berthe, Blanche, Camille, Catherine,
    Charles, Claude, Edouard, Emile, Emilie, Ernest, Etienne, Eugène, Eugénie, Fernand, François, Françoise, Gabriel,
    Gaston, Georges, Germaine, Hélène, Henri, Henriette, Jacques, Jean, Jeanne, Joseph, Joséphine, Jules, Julie, Léon,
    Louis, Louise, Lucie, Lucien, Madeleine, Marcel, Marguerite, Marie, Marthe, Maurice, Nicolas, Paul, Pierre, Raymond,
    René, Robert, Suzanne, Thérèse, Victor, Yvonne]

classes:
  Birth:
    properties:
      surname: {count: 1, keywords: [nom, noms, nom de famille]}
      given_names: {pattern: '^.*\b{prenoms}\b.*$', keywords: [prénoms]}
      # As written, since clerks shorten both the month and the year: 3 9bre 887 is 3 November 1887.
      birth_date: {pattern: '^\d.*\p{L}.*\d\W*$', keywords: [date, date des actes, date de naissance]}
