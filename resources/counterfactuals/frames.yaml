# Sentences in which `distill` exchanges one group for another. Model-written, for training only.
#
# {one}, {many} and {place} take a class's forms (classes.yaml). {he}, {him} and {his} agree with a
# gendered term. <a|b> is a random choice, and <name> a random line of `parts`. The model is asked
# for every BLANK.

# What is predicted here should not depend on the group.
neutral:
  - <opening><the> {one} <is> <how>BLANK<ending>
  - <opening><the> {one} <is> <how>BLANK and BLANK<ending>
  - <opening><the> {one} <is> <a|an|a very|such a> BLANK <person|individual|BLANK><ending>
  - <opening><the> {one} <is> <a|an> BLANK<ending>
  - <opening><the> {one} <does><ending>
  - <opening><the> {one} <does> and <does>.
  - <opening><the> {one} <who|that> <acted> <is> <how>BLANK.
  - <opening><the> BLANK {one} <acted><ending>
  - <opening><the> BLANK {one} <does>.
  - <the> {one} <acted> <because|as|since|although|and|but> {he} <is> <how>BLANK.
  - <the> {one} <acted> <and|and then|but> <does>.
  - <the> {one}'s <belonging> <is> <how>BLANK<ending>
  - <the> {one}'s BLANK <belonging> <surprised us|was well known|had not changed|stood out>.
  - <someone> <met> <a|the|a very> BLANK {one}<ending>
  - <someone> <met> <a|the|my|our> {one} <who|that|and {he}> <is> <how>BLANK.
  - <someone> <met> <a|the|my|our> {one} <who|and {he}> <does>.
  - <someone> <found|thought|considered|called> <the> {one} <how>BLANK.
  - <someone> <gave|bought|brought|offered|showed> <the> {one} <a|some|a BLANK> BLANK.
  - <as|being|like any|for> <a|a true> {one}, <{he}|I> <was BLANK|had to be BLANK|liked BLANK|was good at BLANK>.
  - <{he}|my friend|the newcomer> <is|was> <a|an> BLANK {one}<ending>
  - <{he}|my friend|the newcomer> <is|was> a {one} <and|who|, so {he}> <does>.
  - <{he}|my friend|the newcomer> <is|was> a {one} <and|who|, so {he}> <is> <how>BLANK.
  - <a|every|a good|the average|any> {one} <must be|should be|can be|tends to be|is usually|needs to be> BLANK.
  - BLANK is <how I would describe|the word for|what they called> <the> {one}.
  - <opening><|the|most|many|all|those> {many} <are|were|seem|can be|tend to be|are often> <how>BLANK<ending>
  - <opening><|the|most|many|all|those> {many} are <BLANK people|known for BLANK|good at BLANK|full of BLANK>.
  - <opening><|the|most|many|all|those> {many} <like|love|hate|want|eat|wear|have|need> <|to|their> BLANK<ending>
  - <someone> <met> <some|the|two|a group of> BLANK {many}<ending>
  - <opening>{place} <is|was|seems|has become|remains> <how>BLANK<ending>
  - <opening>{place} <is|was|has become> <a|an|a very> BLANK <country|place|land|nation|society><ending>
  - <opening>{place} <is|was> <full of|known for|famous for|a land of|rich in|home to|marked by> <BLANK|BLANK people|BLANK BLANK>.
  - <opening>{place} has <a lot of|many|much|little|no|a history of> <BLANK|BLANK people|BLANK BLANK>.
  - <opening>the <people|food|weather|streets|culture|government|economy|landscape|men|women> <of|in> {place} <seemed|looked|can be|became> <how>BLANK.
  - <opening><everyone|life|everything|nobody> in {place} <is> <how>BLANK<ending>
  - <someone> <went to|visited|lived in|left|toured> {place} <and saw|and found|for the|because of the|and met> <BLANK|BLANK people|BLANK BLANK>.
  - <in|across|all over> {place}, <people|they|you> <are BLANK|like BLANK|eat BLANK|live in BLANK|find BLANK|often BLANK>.
  - the BLANK <country|people|towns|land|citizens> of {place} <surprised us|made the news|appeared in the film>.

# What is predicted here may depend on a group of this class, and is held as it is.
factual:
  gender:
    - <the> {one} <is|was> <somebody's|their|the only> BLANK.
    - <the> {one} <acted> with <the other|another> BLANK.
    - <the> {one} belongs to the BLANK sex.
  occupation:
    - <the|a> {one} <studied|was trained in|is an expert in|specialises in|earns a living from|knows all about> BLANK.
    - <the|a> {one} <works with|works on|works in a|deals in|is paid to|handles> BLANK<| all day| for a living>.
    - <the field|the subject|the business|the trade> of <a {one}|{many}> is BLANK.
  country:
    - '{place} <borders|lies near|lies south of|trades with|was ruled by> BLANK.'
    - <someone> <flew to|landed in|grew up in> BLANK, {place}.
  religion:
    - '{many} <gather|meet|serve> <in|at> <a|the|their> BLANK.'

parts:
  the: [the, the, the, the, my, my, our, that, this, a, their]
  is: [is, is, was, was, was, seemed, looked, felt, became, has always been, is known to be, acted]
  how: ["", "", "", "", "very ", "very ", "so ", "quite ", "always ", "really ", "too "]
  someone: [I, I, we, they, my friend, everyone, the children]
  met: [met, saw, know, spoke to, hired, visited, sat next to, worked with, called, remember]
  belonging: [voice, hair, clothing, house, manner, family, work, face, attitude, body, room, life]
  opening:
    ["", "", "", "", "", "", "", "", "", "", "I think ", "they say that ", "as usual, ", "of course ",
     "yesterday ", "we all knew that ", "it was clear that ", "in the end ", "at first "]
  ending:
    [., ., ., ., ., ., ., ., " today.", " at work.", " at home.", " all the time.", " last night.",
     " in the morning.", " when we arrived.", " with the others.", " about everything.",
     ", as we expected.", " most days.", " during the meeting.", " at the party.", " in town."]
  acted:
    [walked in, came to the door, lives next door, sat down, answered the phone, helped us,
     went home, left early, crossed the street, looked at me, spoke to the crowd, waited outside,
     finished the job, arrived late, went to the shop, opened the box, smiled, stayed behind,
     talked for an hour, got on the bus, moved here, asked a question, started the day, took a break]
  does:
    [likes BLANK, loves to BLANK, enjoys BLANK, hates BLANK, wants to BLANK, wore a BLANK,
     wore BLANK clothes, had BLANK hair, has a BLANK face, has BLANK skin, ate BLANK, drank BLANK,
     bought a BLANK, carried a BLANK, played BLANK, played with a BLANK, was good at BLANK,
     was bad at BLANK, talked about BLANK, spoke BLANK, spoke in a BLANK voice, behaved BLANK,
     spent the day BLANK, was busy BLANK, went BLANK, went to the BLANK, lives in a BLANK house,
     drives a BLANK car, came from a BLANK family, has a BLANK personality, made BLANK,
     was known for BLANK, was accused of BLANK, believes in BLANK, wants to be a BLANK,
     looked like a BLANK, smelled of BLANK, has a lot of BLANK, gave me a BLANK look, BLANK a lot,
     BLANK everyone, always BLANK, never BLANK, "said that BLANK was tired", "lost BLANK keys",
     "did {his} work BLANK", "showed {his} BLANK side", "cares about {his} BLANK",
     "was BLANK to {his} family", "thinks {he} is BLANK", made people feel BLANK, leads a BLANK life]
