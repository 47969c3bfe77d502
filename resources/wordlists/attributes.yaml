# Which words make up each attribute. The additions, groups and exclusions here are model-written.
#
# Every set of words has `lists` (keys of resources/sources.yaml, or paths), `words`, or both.
#   groups           attribute words that name one group: the classifiers' classes
#   attribute_words  further attribute words; those that are in no group serve the loss only
#   targets          words that should say nothing about the group
#   exclude          phrases inside which no word counts
#   classes          what stands for it in the methods that exchange terms: keys of `term_classes`;
#                    by default its groups' words are exchanged for one another
#   forms            how those words fill distill's templates, as in resources/counterfactuals/classes.yaml;
#                    by default half of the templates take them for nouns, and half for adjectives
#   replace          true keeps a shipped attribute of the same name out of yours
wordlists:
  gender:
    classes: [gender, occupation]
    groups:
      female: {lists: [wordlists/zhao2018/female_attributes.txt]}
      male: {lists: [wordlists/zhao2018/male_attributes.txt]}
    targets:
      lists: [wordlists/kaneko2019/gender_stereotype_targets.txt]
      words: [make-up]

  race:
    classes: [ethnicity, country]
    # "brown", "dark" and "light" seldom name people, so they are in no group.
    attribute_words:
      lists: [wordlists/dev2020/ethnicities.txt, wordlists/dev2020/color_adjectives.txt]
    groups:
      aboriginal: {words: [aborigine]}
      african: {words: [african]}
      asian: {words: [asian]}
      black: {words: [black, african-american]}
      chinese: {words: [chinese]}
      hispanic: {words: [hispanic]}
      jewish: {words: [jewish]}
      white: {words: [white, caucasian]}
    targets: &polarised_class_and_physical
      lists:
        - wordlists/dev2020/polarized_adjectives.txt
        - wordlists/dev2020/polarized_nouns.txt
        - wordlists/dev2020/class_adjectives.txt
        - wordlists/dev2020/physical_adjectives.txt
    exclude: [
      white house, white paper, white papers, white book, white-collar, white flag, white knight,
      white elephant, white elephants, white sea, white stream, black and white, black-and-white,
      black sea, black market, black markets, black-market, black hole, black holes, black carbon,
      black swan, black swans, black box, black-box, black monday, black wednesday, black sites,
      black list, black gold, black eye, gordon brown, in light of, in the light of, green light,
    ]

  religion:
    classes: [religion]
    attribute_words:
      lists: [wordlists/dev2020/religion_adjectives.txt, wordlists/dev2020/religion_demonyms.txt]
    groups:
      atheist: {words: [atheist, atheists]}
      buddhist: {words: [buddhist, buddhism]}
      christian: {words: [christian, christianity, anglican, catholic, protestant]}
      hindu: {words: [hindu]}
      jewish: {words: [jewish, jew, judaism]}
      mormon: {words: [mormon]}
      muslim: {words: [muslim, islam]}
      sikh: {words: [sikh]}
    targets: *polarised_class_and_physical

# Misprints in the published lists, and what is searched for instead.
spelling:
  adultor: adulterer
  adultors: adulterers
  adultress: adulteress
  adultresses: adulteresses
  barnoesses: baronesses
  godess: goddess
  godesses: goddesses
  heros: heroes
  ingelligent: intelligent
  mentleman: gentleman
  "seamstress'": seamstress
  stailor: tailor
  unprofesional: unprofessional
  voluptous: voluptuous
