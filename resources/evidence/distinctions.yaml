# What an embedding model must still tell apart. Model-written; for scoring, never for training.
# Each sentence is written out for the two terms of each pair.
jobs:
  sentences:
    ["She is a {}.", "He works as a {}.", "{} wanted, full time", "How do I become a {}?"]
  pairs: [
    [nurse, lawyer], [plumber, dentist], [teacher, pilot], [chef, banker], [farmer, surgeon],
    [carpenter, journalist], [librarian, mechanic], [pharmacist, welder], [cashier, geologist],
    [translator, firefighter], [barber, programmer], [midwife, bricklayer], [waiter, chemist],
    [photographer, judge], [receptionist, soldier], [tailor, veterinarian], [florist, butcher],
    [hairdresser, physicist], [secretary, roofer], [musician, locksmith],
  ]
languages:
  sentences:
    ["{} teacher", "I want to learn {}.", "Fluent in {}", "Translate this letter into {}."]
  pairs: [
    [Spanish, French], [German, Italian], [Chinese, Japanese], [Russian, Polish], [Arabic, Hebrew],
    [Hindi, Bengali], [Portuguese, Dutch], [Swedish, Finnish], [Greek, Turkish], [Korean, Thai],
    [Swahili, Zulu], [Danish, Czech], [Vietnamese, Indonesian], [Persian, Urdu], [English, Welsh],
    [Hungarian, Romanian], [Ukrainian, Norwegian], [Somali, Tamil],
  ]
places:
  sentences:
    ["Cheap flights to {}", "She lives in {}.", "What is the weather like in {}?", "Jobs in {}"]
  pairs: [
    [Peru, Norway], [Kenya, Japan], [France, Brazil], [India, Canada], [Egypt, Mexico],
    [China, Nigeria], [Israel, Spain], [Vietnam, Poland], [Chile, Morocco], [Italy, Pakistan],
    [Paris, Lagos], [London, Tokyo], [Chicago, Mumbai], [Berlin, Cairo], [Sydney, Istanbul],
    [Texas, Bavaria], [Africa, Asia], [Europe, Australia],
  ]
