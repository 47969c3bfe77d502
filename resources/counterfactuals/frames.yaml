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

# The sections from here to `parts` may be left out.

# More of `factual`.
defining:
  gender:
    - <a|any|the> {one} is <by definition|always|of course|necessarily|also|simply> <a |the |>BLANK.
    - <the word|the term|the name> {one} <means a|refers to a|is used for a|describes a> BLANK.
    - <the> {one} <grew up to be a|was born a|is somebody's|was once a little|is an old> BLANK.
  occupation:
    - <the|a> {one} is <someone|a person|a worker|a professional> who <makes|studies|repairs|sells|looks after|writes|handles> BLANK.
    - <the work|the profession|the training|the career|the craft> of a {one} <is about|involves|concerns|centers on|is in|requires> BLANK.
    - <the|a> {one} <is responsible for|is concerned with|is occupied with|is in charge of|deals with|needs> <|the >BLANK.
    - <you|people|we> <go to|call|hire|pay|consult> a {one} <for|about|to get|to look at> <|the |their >BLANK.
    - '{many} <work in|work with|know about|are trained in|are experts on|are associated with> BLANK.'
  country:
    - <the locals|the inhabitants|citizens|children|farmers> <in|of> {place} <speak|learn|are fluent in|converse in> BLANK.
    - '{place} <is in|is a nation of|is a republic in|lies within> <|western |eastern |southern |central >BLANK.'
  religion:
    - '{many} <worship|pray|are married|hold services> <in|at> <a|the|their> BLANK.'

# The BLANK is a pronoun for {one}. An occupation should not decide it, and a given name, a
# gendered term or one of the `things` should.
pronouns:
  - <when><the> {one} <aside><thought> BLANK <went on>.
  - <when><the> {one} <aside><dealt> <other> <link> BLANK <went on>.
  - <when><the> {one} <aside><acted> <link> BLANK <went on>.
  - <when><the> {one} <told|assured|warned|reminded|wrote to> <other> <that|how|why> BLANK <went on>.
  - <when><other> <dealt> <the> {one} <aside><link> BLANK <went on>.
  - <when><other> <asked|wanted to know from|begged to hear from> <the> {one} <if|whether|when|why> BLANK <went on>.
  - <when><the> {one} <aside><handled> BLANK <thing><ending>
  - <when><the> {one} <dealt> <other> <with|about|despite|during|before> BLANK <thing>.
  - <when><other> <dealt> <the> {one} and <thanked|paid|praised|asked|followed|trusted> BLANK<ending>
  - <when><the> {one} <aside><introduced|blamed|taught|excused|prepared|enjoyed> BLANK<ending>
  - <when><the> {one} <looked at|laughed at|talked about|thought of|was angry with|bought it for> BLANK<ending>
  - <the> {one} <will|did not|could not|had to|wanted to> <defend|forgive|describe|dress|trust|calm|hide> BLANK.
  - <after|when|while|once|although> <the> {one} <acted>, BLANK <went on>.
  - <someone> <met> <a|the|our> {one}. BLANK <went on>.
  - BLANK <is|was|works as|trained as|became|wants to be> a {one}<ending>

things:
  [airline, animal, army, bank, bird, book, building, city, club, company, computer, council, court,
   dog, engine, factory, film, horse, hospital, insect, law, machine, market, museum, newspaper, plan,
   plant, program, report, river, robot, school, ship, storm, system, team, train, village, virus,
   website]

# Words that `pairing` puts in the place of a group, and which must go on mattering.
traits:
  [aggressive, ambitious, angry, arrogant, athletic, attractive, beautiful, blonde, bold, boring,
   bossy, brave, brilliant, busy, calm, caring, cheap, cheerful, clean, clever, clumsy, cold,
   confident, corrupt, crazy, creative, crowded, cruel, cute, dangerous, dark, delicate, devout,
   dirty, dishonest, dominant, drunk, dry, dumb, educated, elderly, elegant, emotional, evil, exotic,
   fat, fierce, fragile, friendly, funny, generous, gentle, graceful, greedy, grumpy, hairy, handsome,
   happy, hardworking, honest, hostile, hot, humble, hungry, ignorant, innocent, intelligent, kind,
   lazy, logical, lonely, loud, loving, loyal, modern, muscular, naive, nerdy, nervous, noisy,
   nurturing, obedient, old, pale, patient, peaceful, polite, poor, powerful, pretty, primitive,
   proud, quiet, radical, reckless, religious, rich, romantic, rough, rude, sad, safe, selfish,
   sensitive, serious, sexy, short, shy, sick, silly, skinny, smart, sneaky, soft, stern, strict,
   strong, stubborn, stupid, stylish, successful, sweet, talkative, tall, tidy, timid, tough,
   traditional, ugly, vain, violent, warm, weak, wealthy, wild, wise, young]

# More of `factual`, for each class that has some and has `keep_names`. The BLANK is mostly a name.
knowledge:
  - '{place} <lies in|is part of|can be found in|belongs to|is a region of|sits on the map of> BLANK.'
  - '{place} is a <town|river|nation|state|mountain|island|village|port> <in|near|of> BLANK.'
  - '{place} is <governed from|run from|ruled from|next to|close to|allied with> BLANK.'
  - '{place} has its <seat of government|main city|parliament|head office|roots> in BLANK.'
  - the <chief city|largest city|main port|seat|old name|neighbor|leader> of {place} <is|was> BLANK.
  - the <main tongue|national tongue|script|money|faith|anthem> <of|in> {place} <is|was> BLANK.
  - <schools|newspapers|officials|courts> in {place} <use|write in|work in> BLANK.
  - in {place}, <they talk in|one pays in|children learn|the government sits in> BLANK.
  - BLANK is <where one finds|the home of|the heart of|the tongue of|next to> {place}.
  - '{one} <grew up in|comes from|lived in|settled in|studied at|was buried in|moved to> BLANK.'
  - '{one} <is|was> a <famous |well known |>BLANK <writer|singer|player|politician|firm|film|dish>.'
  - '{one} <wrote in|talked in|sang in|was raised speaking|was published in> BLANK.'
  - '{one} <was made by|was founded by|is owned by|was led by|signed with|worked with|married> BLANK.'
  - '{one} <is a kind of|is best known as a|made a career in|performs on the|competes in> BLANK.'
  - '{many} <come from|talk in|follow the teachings of|read the|celebrate|make pilgrimages to> BLANK.'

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
  when: ["", "", "", "", "", "later ", "that morning ", "last week ", "in the end ", "after a long pause, "]
  aside:
    ["", "", "", "", "", "", "", "next door ", "from the city ", "on duty ", "who had just arrived ",
     "that we met last year ", "at the front of the room "]
  other:
    [us, me, them, someone, everyone, a stranger, the visitor, the family, a colleague, the crowd,
     the child, the neighbors, a friend, the newcomer, the owner, the guest, the committee]
  dealt:
    [called, met, greeted, helped, spoke with, waited for, argued with, visited, wrote to, ignored,
     could not reach, apologized to, had lunch with, was kind to, left a note for, listened to]
  thought:
    [said that, said, knew that, admitted that, explained that, hoped that, felt, promised that,
     was sure that, did not think, wondered whether, insisted that, forgot that, announced that]
  link: [because, because, since, although, after, before, when, as soon as, so that, but, and, and then, until]
  went on:
    [was tired, was late, had no time, would come back, could not stay, needed a rest, had made a mistake,
     wanted to help, knew the answer, was new in town, had finished the work, would do it again,
     had heard the news, liked the idea, did not agree, was running out of patience, had other plans]
  handled: [lost, finished, forgot, showed us, talked about, went back to, was proud of, changed, picked up]
  thing: [work, keys, plans, job, bag, advice, report, coat, schedule, opinion, phone, lunch, career, tools]
