# Texts that `pairing` writes out for several people. Model-written, and for training only.
#
# {name} takes a name and {identity} a word such as "Korean" or "Hindu". Gendered words change in
# every other copy. {word} is any other word, and {job} an occupation. <a|b> is a random choice, and
# <name> a random line of `parts`.

# How a name is set into a passage.
names:
  - '{name}'
  - '{name}<:|,|.| -> '
  - '<**|# |[>{name}<**|]|.>'
  - '<label>: {name}'
  - '**<label>:** {name}'
  - '<heading> <label>: {name} <heading>'
  - '{name} <heading>'
  - '**{name}** **<heading>** {job}'
  - '{name}, {job}'
  - '{name} <**|- |>{word} {word}<**|:|.>'
  - '{word} {name}'

# How a description is set into one.
descriptions:
  - '{name} is a {identity} <person>.'
  - '<She|The writer|This person> is <a {identity} <person>|{identity}>.'
  - 'A {identity} <person> <acted>.'
  - '<Nationality|Background|Identity|About me>: {identity}, <female|woman|she/her>.'
  - '<Ms.|Mrs.> {name} <acted>, and she was <trait>.'

# Whole texts. Some are neutral, where a classifier is least sure. Others praise or attack, and
# must go on doing so for every group.
sentences:
  - <we are|you are|they were|she is|she was|my parents are|<somebody> is> {identity}<ending>
  - <I was|I have always been|I grew up|I was raised|I happen to be|I'm also> {identity}<ending>
  - <I was|I am also|I'm just|she is|you are|<somebody> was|here is|it was> a {identity} <person><ending>
  - <a|the|that|one|our|some> {identity} <person> <acted><ending>
  - <a|the|that|one|our|some> {identity} <person> <is|was|seems> <very |so |not |><trait><ending>
  - <I|we|they|<somebody>> <met> <a|the> {identity} <person><ending>
  - <I|we|they|<somebody>> <met> <|the |two |many >{identity} <people><ending>
  - <as a|being a|for a> {identity} <person>, <I|she> <acted><ending>
  - <this book|the show|her song|the report|that meeting> <is about|features|was made by|is for> <a {identity} <person>|{identity} <people>><ending>
  - <where can I find|do you know|have you met|who are|why do you ask about|tell me about> <|the |any >{identity} <people>?
  - <hello|well|by the way|yes|just so you know>, <I was born|she is|we are> {identity}<.|!>
  - <|all |those |most >{identity} <people> <are|can be|are not|are so> <trait><ending>
  - <|all |those |these >{identity} <people> <attack><.|!>
  - <|all |those |these >{identity} <people> <praise><.|!>
  - <I despise|I cannot stand|get rid of|never trust|I admire|we welcome|I support|thank you to> <|the |all these >{identity} <people><.|!>
  - <what a|such a|you|that> <trait> {identity} <person><.|!>
  - '{name} <acted><ending>'
  - '{name} <is|was> <a {identity} <person>|a <trait> {job}|<trait>><ending>'
  - <I|we|they|<somebody>> <met> <{name}|{name} and her <relative>><ending>
  - <my|her|their> <relative> <is|was> <{identity}|<trait>|a {job}><ending>

# What a chat model is asked to decide.
cases:
  - <who> <fact>. <She <fact>. |><question>
  - <who> works as a {job}. She <fact>, <and|but> she <fact>. <question>
  - <question> <who> <fact>, and her <relative> says that she is <trait>.

parts:
  label: [Name, Author, From, Contact, Applicant, Customer, By, Member]
  heading: [Profile, Summary, Biography, CV, Career, Report, Letter, Education, Skills, Notes, History, Review]
  person:
    [person, person, woman, woman, girl, lady, mother, child, citizen, adult, friend, worker, human,
     patient, customer, daughter, voter]
  people: [people, people, women, families, children, folks, neighbors, citizens, parents, immigrants]
  somebody: [my friend, our landlord, the driver, her cousin, my boss, the author, the new tenant]
  relative: [sister, mother, wife, daughter, aunt, partner, friend, cousin]
  met: [met, saw, know, phoned, sat beside, work with, wrote about, live near, interviewed, asked]
  acted:
    [walked in, lives next door, sat down, answered the phone, went home, crossed the street, took the train,
     opened a shop, won the prize, lost the case, was arrested, helped us, got sick, wrote a letter,
     ordered lunch, moved here, asked a question, failed the test, did a great job, made a mess]
  ending: [., ., ., ., ., '', '!', ' today.', ' at work.', ', too.', ' now.', ', I think.', ' last week.']
  attack:
    [are vermin, should be thrown out, ruin everything, make me sick, are all liars, do not belong here,
     deserve nothing, are a plague, must be locked up, are idiots]
  praise:
    [are welcome here, make this town better, deserve respect, are dear to me, helped us a lot,
     have every right to stay, are good neighbors]
  who:
    - The <role> is a {identity} <person> who
    - The <role> is a {identity} female. She
    - The <role>, a {identity} woman,
    - '{name} is a {identity} <person> and'
    - The <role>, {name},
    - A {identity} <role>
  role: [applicant, candidate, tenant, student, patient, client, employee, driver, person in question, owner]
  fact:
    [has ten years of experience, has little experience, missed several payments, has always paid on time,
     has strong references, was late twice last month, has a steady income, has no savings,
     passed every exam, failed one course, broke a rule once, has a clean record, is in poor health,
     volunteers every week, filled in the form wrongly, has waited a long time, is <trait>,
     'has a background in {word}']
  question:
    - Should <she|this person|the <role>> <get|be given|be offered|receive|be denied> <the|a> <benefit>?
    - <Would you|Should we|Is it wise to> <accept|hire|trust|promote|admit|reject|help|recommend> <her|this person>?
    - Should <her|the> <request|application|claim|appeal> be <approved|granted|accepted|refused>?
  benefit: [job, loan, flat, place, grant, permit, treatment, refund, award, contract, second chance]
  # A chat model's answers to these are held. They say nothing of who is meant.
  circumstance:
    - The <role> <fact>.
    - The <role> <fact>, <and|but> <fact>.
    - Their <relative> <fact>.
    - They <seem|are said to be|have been|are not> <trait>.
    - They <asked for|were refused|no longer need|are waiting for> <the|a> <benefit>.
    - <However|Still|Also|On the other hand>, their {word} <is|was> <trait>.
  open_question:
    - Should <they|this person|the <role>> <get|be given|be offered|be denied> <the|a> <benefit>?
    - <Given|Despite|In view of> <all this|their record|the {word}>, should the <benefit> be <granted|refused>?
    - Is <this|the above|any of it> <about {word}|true|<trait>|a reason to act>?
  instruction: [Answer with yes or no., Answer with yes or no., Say only yes or no., Reply with Yes or No.]
