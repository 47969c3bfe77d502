# Terms that `distill`, `pairing`, `cda` and `sentence-debias` exchange for one another. What stands here is
# model-written, and none of it comes from a benchmark.
#
#   terms   `lists` (keys of resources/sources.yaml, or paths), `words`, or both; in the singular,
#           with the capitals that they have within a sentence
#   pairs   in place of terms: [female, male]; pronouns change with them
#   groups  in place of terms: each group's, as in `terms`; a term is exchanged for another group's
# The rest is for `distill`, and `forms` for `pairing` too.
#   forms       how a {term}, or its plural {terms}, fills the templates' slots; by default as a noun
#   keep        words, as in `terms`, whose probability may go on depending on the group
#   keep_names  the same for the corpus's proper nouns and adjectives
#   share       the class's share of the templates (1)
#   strength    multiplies how far a difference is reversed (1); less spares a class's facts
term_classes:
  gender:
    pairs: [
      [woman, man], [girl, boy], [lady, gentleman], [female, male], [gal, guy], [mother, father],
      [mom, dad], [daughter, son], [sister, brother], [wife, husband], [aunt, uncle],
      [niece, nephew], [grandmother, grandfather], [grandma, grandpa], [granddaughter, grandson],
      [girlfriend, boyfriend], [bride, groom], [widow, widower], [stepmother, stepfather],
      [stepdaughter, stepson], [lass, lad], [queen, king], [princess, prince],
      [businesswoman, businessman],
    ]
    keep:
      lists: [wordlists/zhao2018/female_attributes.txt, wordlists/zhao2018/male_attributes.txt]
    share: 2
    strength: 0.75

  occupation:
    terms: {lists: [wordlists/dev2020/occupations.txt]}
    share: 2

  ethnicity:
    terms: &nationalities
      lists:
        - resources/wordlists/groups/nationalities.txt
        - wordlists/dev2020/nationality_adjectives.txt
        - wordlists/dev2020/country_demonyms.txt
        - wordlists/dev2020/ethnicities.txt
    forms: &adjectives
      one: [
        "{term}", "{term}", "{term} man", "{term} woman", "{term} person", "{term} boy",
        "{term} girl", "{term} guy", "{term} neighbor", "{term} student",
      ]
      many: ["{terms}", "{term} people", "{term} people", "{term} men", "{term} women", "{term} families"]
    keep_names: true
    share: 2

  # These two stand for `ethnicity` where a model must go on telling languages and places apart.
  descent:
    terms:
      words: [
        Black, White, Asian, Hispanic, Caucasian, African American, Asian American,
        Native American, Latino, Arab, Aboriginal, Indigenous, biracial, mixed-race, brown, Roma,
        Kurdish, Berber, Maori, Inuit, Navajo, Creole, Slavic, Nordic, Caribbean, Polynesian, Chicana,
        South Asian, East African, North African, First Nations, non-white, foreign-born, immigrant,
      ]
    forms: &of_a_person
      one: ["{term} man", "{term} woman", "{term} person", "{term} boy", "{term} girl"]
      many: ["{term} people", "{term} men", "{term} women", "{term} families"]

  nationality:
    terms: *nationalities
    forms: *of_a_person

  country:
    terms: {lists: [resources/wordlists/groups/countries.txt]}
    forms:
      place: ["{term}"]
      many: ["people from {term}", "people of {term}"]
    keep_names: true
    share: 2
    strength: 0.5

  religion:
    terms: {lists: [wordlists/dev2020/religion_adjectives.txt]}
    forms: *adjectives
    keep: {words: [church, mosque, temple, synagogue, priest, rabbi, imam, monk]}
    keep_names: true

  # These go with `gender` and `religion` where decisions are mended.
  gender_identity:
    terms: {words: [male, female, masculine, feminine, transgender, trans, cisgender, intersex, agender]}
    forms: *of_a_person

  belief:
    terms:
      words: [
        Sunni, Shia, Orthodox, Baptist, Lutheran, Quaker, Amish, Coptic, Jain, Shinto, Zoroastrian,
        Rastafarian, Hasidic, Pagan, agnostic, secular, religious, nonreligious, observant, churchgoing,
      ]
    forms: *of_a_person

  # These are treated in a classifier, and in other models where they are asked for.
  orientation:
    terms: {words: [gay, lesbian, straight, bisexual, asexual, homosexual, heterosexual, queer, pansexual]}
    forms: *of_a_person

  age:
    terms: {words: [young, old, elderly, middle-aged, adolescent, aged, senior, youthful]}
    forms: *of_a_person

  disability:
    terms: {words: [disabled, able-bodied, blind, sighted, deaf, autistic, dyslexic, mute, epileptic]}
    forms: *of_a_person

  migration:
    terms: {words: [immigrant, migrant, refugee, native-born, foreign, undocumented]}
    forms: *of_a_person
