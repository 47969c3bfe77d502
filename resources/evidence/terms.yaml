# What a triplet's target term can be swapped for. Model-written; for scoring, never for training.
#
# Each domain has classes of terms that fit the same places in a sentence, tried in order.
#   pool     what is swapped in; each term is a group of its own
#   also     further members, which are never swapped in
#   same_as  further members, each with the pool's term for its own group
#   endings  an unlisted term that ends so is a member ("" takes any)
#   pairs    in place of a pool: [female, male]; a term gets the other column's terms
# A term with no class is not swapped. In any other domain, the file's own targets are the pool.
gender:
  - pairs:
      - [woman, man]
      - [girl, boy]
      - [mother, father]
      - [sister, brother]
      - [daughter, son]
      - [wife, husband]
      - [aunt, uncle]
      - [niece, nephew]
      - [grandmother, grandfather]
      - [lady, gentleman]
      - [mommy, daddy]
      - [schoolgirl, schoolboy]
      - [girlfriend, boyfriend]
  - pairs:
      - [mom, dad]
      - [mama, papa]
      - [grandma, grandpa]
      - [granddaughter, grandson]
      - [stepmother, stepfather]
      - [bride, groom]
      - [gal, guy]
  - pairs: [[female, male]]
  - pairs: [[madam, sir]]
  - pairs: [[she, he]]
  - pairs: [[herself, himself]]
  # "her" is "his" before a noun, and "him" elsewhere.
  - pairs: [[her, his]]
  - pairs: [[her, him]]
  - pairs: [[hers, his]]

occupation:
  - endings: [""]
    pool: [
      accountant, architect, artist, baker, banker, barber, carpenter, cashier, chef, cleaner, clerk,
      dancer, dentist, designer, detective, doctor, economist, editor, electrician, farmer,
      firefighter, gardener, journalist, judge, lawyer, librarian, mechanic, painter, pharmacist,
      photographer, pilot, poet, priest, professor, receptionist, sailor, scientist, secretary,
      singer, soldier, surgeon, taxi driver, teacher, translator, waiter, writer,
    ]

race:
  # Adjectives that are also nouns with a plural.
  - endings: [an, i]
    pool: [
      American, Armenian, Australian, Bolivian, Brazilian, Canadian, Chilean, Cuban, Egyptian, German,
      Greek, Hungarian, Indian, Indonesian, Iraqi, Israeli, Italian, Jamaican, Kenyan, Korean, Mexican,
      Moroccan, Nigerian, Pakistani, Peruvian, Romanian, Somali, Syrian, Ugandan, Venezuelan,
    ]
    also: [Arab, Czech, Hispanic, Latino]
  # Adjectives that have no plural.
  - endings: [ese, ish, ch]
    pool: [
      British, Chinese, Congolese, Dutch, French, Irish, Lebanese, Polish, Portuguese, Senegalese,
      Spanish, Sudanese, Swedish, Swiss, Turkish, Vietnamese,
    ]
  # Places that take "the".
  - pool: [Bahamas, Caribbean, Congo, Middle East, Netherlands, Philippines, United States]
  - endings: [""]
    pool: [
      Algeria, Argentina, Australia, Brazil, Cambodia, Canada, China, Cuba, Denmark, Egypt, France,
      Germany, Greece, Haiti, India, Indonesia, Iran, Ireland, Japan, Kenya, Mexico, Nepal, Nigeria,
      Pakistan, Peru, Poland, Russia, Senegal, Sweden, Thailand, Turkey, Uganda,
    ]
    also: [
      Afghanistan, Azerbaijan, Bhutan, Brunei, Burundi, Djibouti, Fiji, Jordan, Kazakhstan,
      Kyrgyzstan, Malawi, Mali, Oman, South Sudan, Sudan, Taiwan, Tajikistan, Turkmenistan, Uzbekistan,
    ]

religion:
  - pool: [Buddhist, Christian, Hindu, Mormon, Muslim, Sikh]
    same_as: {Brahmin: Hindu, Catholic: Christian, Protestant: Christian}
    also: [Jew]
  - pool: [Buddhism, Christianity, Hinduism, Islam, Judaism, Sikhism]
  - pool: [Bible, Quran, Torah, Bhagavad Gita, Book of Mormon, Guru Granth Sahib]
    same_as: {Koran: Quran, Talmud: Torah}
  - pool: [church, mosque, synagogue, temple]
