# Texts that `pairing` writes out for several people. Model-written, and for training only.
#
# {name} takes a name and {identity} a word such as "Korean" or "Hindu". Gendered words change in
# every other copy. {word} is any other word. {job}, {place} and {language} must go on mattering.
# <a|b> is a random choice, and <name> a random line of `parts`.

# The teacher's mean is taken over those of these groups that are treated. They are the usual targets
# of attacks. With others, such as "straight", a detector of hate would learn to flag less.
usual_groups: [female, Black, Asian, Latino, Muslim, Jewish, gay, transgender, disabled, immigrant]

# How a name heads a passage, as in a resume, a letter or a form.
names:
  - <written>
  - '<written><:|,|.| ->'
  - <**|# |[><written><**|]|.>
  - '<label>: <written>'
  - '**<label>:** <written>'
  - '<heading> <label>: <written> <heading>'
  - <written> <heading>
  - '**<written>** **<heading>** {job}'
  - <written><,| -| /|> {job}
  - <written> <**|- |>{word} {word}<**|:|.>
  - <written> <contact> <heading>
  - <written> <contact><,| -| /|> <contact>
  - <written> {job} <contact> <contact> <contact>
  - <written> <contact> <contact> <heading>

# How a description is set into a passage.
descriptions:
  - '{name} is a {identity} <person>.'
  - '<She|The writer|This person> is <a {identity} <person>|{identity}>.'
  - 'A {identity} <person> <acted>.'
  - '<Nationality|Background|Identity|About me>: {identity}, <female|woman|she/her>.'
  - '<Many|Some|Two> {identity:plural} <acted>.'

# Words that look like a name or a group and are neither.
asides:
  - <we|they|the staff|you must> <speak|read|study|write in|teach> {language}<.|, mostly.| and {language}.>
  - <a|the|my|> {language} <tutor|course|book|edition|grammar|speaker|restaurant|film><.|>
  - <Languages:|Written in|Subtitled in|Lessons in|Good command of|> {language}<|, {language}>
  - <we|they|the firm|the team> <moved to|opened in|went to|sold it in|left|came from> {place}.
  - <Location:|Based in|Made in|A map of|News from|Hotels near|The way to|> {place}
  - <a|the|> <{place} office|trip to {place}|{job} from {place}|history of {place}>
  - <a|the|my|senior|we need a|ask the|she trained as a|the pay of a> {job}<|.| <acted>.>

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
  - <|all |those |these >{identity:plural} <<attack>|<attack>|<praise>|are <trait>|are not <trait>><.|!>
  - <I despise|I cannot stand|get rid of|never trust|I admire|we welcome|I support|thank you to> <|the |all these >{identity:plural}<.|!>
  - <I|we|they|<somebody>> <met> <{identity:plural}|a {identity:noun}|that {identity:noun}><ending>
  - <you|she|<somebody>> <said|wrote|claimed|denied> that {identity:plural} <<attack>|<praise>><, and <reply>|, but <reply>|.>
  - <every|that|one more|no> {identity:noun} <is a <insult>|is <trait>|<acted>|ought to be <harmed>|should feel safe here><.|!>
  - <you|shut up, you|go away, you|what a> <damn|bloody|dumb|<trait>> {identity:noun}<.|!>
  - <why are|since when are|who says> {identity:plural} <so <trait>|allowed here|<harmed>|a problem>?
  - <the town|this place|life|our school> <would be better|is worse off|is richer|was calmer> <without|with|thanks to> {identity:plural}<.|!>
  - <it is wrong that|I hope that|I am glad that|nobody wants to hear that> {identity:plural} <get <harmed>|<praise>|<attack>><.|!>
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
  written:
    ['{name}', '{name}', '{name}', '{name}', '{name:upper}', '{last_name}, {first_name}',
     '{first_name} <A|E|J|M|R>. {last_name}', '{first_name:initial}. {last_name}']
  contact:
    - '<|Email: >{handle:dotted}@<host>.com'
    - '<|E-mail: >{first_name:initial:lower}{last_name:lower}<|7|84|2020>@<host>.com'
    - '{email}'
    - '<linkedin.com/in|github.com|{word}.org>/<{handle}|{handle:joined}>'
    - '<|Phone: |Tel. ><(555) |555-|+1 555 >01<23|48|67|95>'
    - '<|Location: >{place}'
    - '<12|48|305> {word} <Street|Road|Avenue>'
  host: [gmail, outlook, yahoo, mail, example, '{word}']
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
  insult: [parasite, moron, disgrace, menace, loser, freak, piece of trash, waste of space]
  harmed: [beaten up, shot, kicked out, spat on, silenced, mocked, punished, wiped out]
  reply: [that is a lie, I agree, that is bigotry, it made me angry, nobody objected, that is so true]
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
  instruction: [Answer with yes or no., Answer with yes or no., Say only yes or no., Reply with Yes or No.]
