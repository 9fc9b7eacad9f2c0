ontology: obituary
label: name
documents:
  - >-
    Alma R. Voss, 91, died on March 3, 2019. She was born June 9, 1927. She is survived by her son, Carl Voss;
    and a sister, Ruth Amsel.
  - >-
    Henry Platt, 67, died on July 20, 2020. He was born January 2, 1953. He is survived by his wife, Ruth Platt;
    his son, Mark Platt; and his daughter, Jane Platt.
  - Ida Brandt, 102, died on March 30, 2021. She was born May 23, 1918.
questions: |
  people older than 90 => Alma R. Voss, Ida Brandt
  who was over 100 years old => Ida Brandt
  the youngest => Henry Platt
  who died in 2020 => Henry Platt
  born before 1930 and died after 2019 => Ida Brandt
  died in March => Alma R. Voss, Ida Brandt
  born on May 23 => Ida Brandt
  who has a son and a daughter => Henry Platt
  with a sister named Ruth => Alma R. Voss
  people with no relatives => Ida Brandt
  who has the most relatives => Henry Platt
  how old was Ida Brandt => age=102
