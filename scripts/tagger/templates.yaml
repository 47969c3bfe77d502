# Model-written templates for the tagger's training texts.
#
# Each key is a rule, with alternatives between semicolons or line ends. {rule} is replaced by one
# of that rule's alternatives. <...> marks a person's name. training_texts.py adds the rules
# that are missing here: lists of names, the corpus's words and entities, numbers and initials.
# An alternative that holds a word of the test names is dropped.

# ---- Names, not yet marked
first: |
  {world_first};{world_first};{american_first};{american_first};{american_first};{common_first}
  {more_first};{invented};{invented};{common_last}
last: |
  {world_last};{world_last};{common_last};{common_last};{common_last};{census_last};{more_last}
  {invented};{invented};{common_first};{word_last}
listed_name: '{world_first};{world_last};{american_first};{census_last};{more_first};{more_last}'
surname: |
  {last};{last};{last};{last};{last};{last};{last};{last};{last};{last};{last};{last};{last};{last}
  {last}-{last};{last} {last};{particle} {last};{prefix}{last}
particle: |
  de;de la;del;de los;da;dos;das;di;della;du;le;von;von der;ter;ten;der;den;bin;binti;bint;ibn;ben
  al;el;abu;De;De La;Del;Di;Da;Von;Al;El;Abu;Abdul;Bin;St.;Mac;San
prefix: O';D';Mc;Mac;al-;Al-;el-;El-;De;La;N';M'
given: |
  {first};{first};{first};{first};{first};{first};{first};{first};{first};{first};{first};{first}
  {first};{first};{first};{first};{first};{first};{first};{first}-{first};{word_name}
word_name: |
  Will;Bill;Grace;Hope;Faith;Rose;Summer;Autumn;April;June;August;Dawn;Chase;Grant;Pat;Sue;Rob;Art
  Frank;Rich;Penny;Ruby;Pearl;Crystal;Amber;Jade;Destiny;Charity;Patience;Prince;King;Major;Royal
  Blessing;Gift;Mercy;Comfort;Promise;Favour;Justice;Sunday;Innocent;Princess;Queen;Unique;Miracle
  Harmony;Serenity;Heaven;River;Sky;Sage;Brook;Cliff;Miles;Sterling;Victor;Georgia;Virginia;Paris
  India;Kenya;Asia;Sydney;Dallas;Phoenix;Savannah;Israel;Chance;Young;Sun;An;Ha;Bo;Na;Yi;Ai;Nam;Son
full: |
  {given} {surname};{given} {surname};{given} {surname};{given} {surname};{given} {surname}
  {given} {surname};{given} {surname};{given} {surname};{given} {surname};{given} {surname}
  {given} {surname};{given} {surname};{given} {surname};{given} {short};{short} {given}
  {given} {initial}. {surname};{given} {initial} {surname};{given} {first} {surname}
  {given} {first} {surname};{rare_full};{rare_full};{rare_full}
rare_full: |
  {initial}. {surname};{initial}. {initial}. {surname};{initial}.{initial}. {surname}
  {initial}. {first} {surname};{given} {initial}.;{given} {surname} {suffix};{given} {surname}, {suffix}
  {given} "{first}" {surname};{given} ({first}) {surname};{given} {first} {last} {last}
  {short} {short} {short};{short} {short};{short} {short}-{short_lower};{short}-{short_lower} {short}
  {given} {last_in_capitals};{last_in_capitals} {given};{last} {first};{given} {last} y {last}
suffix: Jr.;Jr;Sr.;II;III;IV
short: |
  Ng;Ho;Ma;Xu;He;Hu;Su;Oh;Ko;Yi;Le;Do;Ly;Ta;Ha;An;Bae;Cho;Han;Jin;Jun;Min;Mei;Wei;Qi;Xin;Yun;Zhu;Gao
  Guo;Luo;Tan;Lim;Ong;Goh;Teo;Lam;Lau;Yip;Seo;Ahn;Yoo;Ryu;Soo;Hee;Eun;Hye;Bao;Duc;Thi;Dao;Bui;Ngo;Ba
  Sy;Sow;Obi;Ali;Das;Rao;Roy;Sen;Jha;Pal;Ito;Abe;Ono;Xiao;Jing;Ming;Feng;Ping;Hua;Hui;Tao;Lei;Sun;Park
inverted: |
  {surname}, {given};{surname}, {given};{surname}, {given};{surname}, {given} {initial}.
  {surname}, {given} {first};{last_in_capitals}, {given};{short}, {given};{surname}, {initial}.

# ---- Names, marked
name: <{full}>
plain: |
  <{first} {last}>;<{first} {last}>;<{first} {last}>;<{american_first} {common_last}>;<{short} {short}>
  <{first} {short}>;<{short} {last}>;<{word_name} {last}>;<{more_first} {more_last}>
any_name: <{full}>;<{full}>;<{full}>;<{given}>;<{given}>;<{surname}>;{title} <{surname}>;{title} <{full}>
top_name: |
  <{full}>;<{full}>;<{full}>;<{full}>;<{full}>;<{full}>;<{full}>;<{full}>;<{inverted}>;<{inverted}>
  {title} <{full}>;<{full}>, {degree}
title: Mr.;Mrs.;Ms.;Mr;Mrs;Ms;Miss;Dr.;Dr;Prof.;Professor;Mx.;Rev.;Sir;Judge;Officer;Captain;Nurse;Coach

# ---- Lines with a name
heading: |
  {top_name};{top_name};{top_name};{top_name};{top_name};{top_name};{top_name};{top_name};{top_name}
  {top_name};{top_name};{top_name};{top_name};{top_name};<{given}>;{plain};{plain};{plain};{plain}
  {plain};{plain};{plain};{plain};{plain};{plain};{plain};{plain};{plain};{plain};{label}: {plain}
  {label}: {top_name};{label}: {top_name};{label} {bar} {top_name};{label} {name}
  {top_name} {bar} {job};{top_name} {bar} {job};{name}, {job};{name} {job};{job} {bar} {name}
  {top_name} {bar} {contact};{name} {contact};{name}, {location};{name} {bar} {contact} {bar} {contact}
  {top_name} {bar} {job} {bar} {location};{name} {street}, {location} {phone};{name} ({pronouns})
  {name} {section}: {bullet};{name} {section} {job};{name} {email} {phone} {section};{name} ({email})
  **{top_name}**;# {top_name};{document} of {name};{name} {bar} {document};{document}: {top_name}
  {name}'s {document};{document} {name};{name} {bar} Page {number};{name}, {job}, {firm}
  {name}, {degree}, {degree};{job}: {name};{name}, {job} at {firm};{contact} {bar} {name}
  {closing}, {any_name};{greeting} {any_name},;{greeting} {any_name};- {any_name};{name}: {bullet}
  References: {name}, {name};{name} and {name};{name}, {name}, and {name};{any_name}: {remark}
label: |
  Name;Name;Full name;Full Name;Candidate;Applicant;Applicant Name;Patient;Student;Employee;From;To;Cc
  Re;Author;By;Contact;Reference;Supervisor;Manager;Prepared by;Signed;Customer;Tenant;Borrower;Advisor
document: Resume;Résumé;CV;Curriculum Vitae;Cover Letter;Application;Profile;Portfolio;Performance Review
closing: Sincerely;Best regards;Kind regards;Regards;Thanks;Best;Yours faithfully;Cheers;Respectfully
greeting: Dear;Dear;Hi;Hello;Good morning,;Thanks,;Attn:;Thank you,;Hey;Welcome,
pronouns: she/her;he/him;they/them;She/Her;He/Him
bar: '|;|;|;-;–;—;•;·;/'

sentence: |
  {any_name} {did}.;{any_name} {did}.;{any_name} {did}.;{any_name} {did}.;{any_name} {did}, and {did}.
  {any_name} is a {job_lower} at {firm}.;{name} is a {job} with {number} years of experience in {skill}.
  {name}, a {job_lower} from {city}, {did}.;{name}, {number}, {did}.;Last year, {any_name} {did}.
  My name is {name}.;My name is {name}, and I am a {job_lower}.;I'm {name}, a {job_lower} in {city}.
  I am pleased to recommend {any_name} for the position of {job}.;I have known {any_name} since {year}.
  We interviewed {any_name} on {weekday}.;Please forward this to {any_name} at {email}.
  {any_name}'s work on {skill} was outstanding.;I read {any_name}'s report twice.;{remark} {any_name} {did}.
  Should we hire {any_name}?;Is {any_name} eligible for the loan?;Will {any_name} be there?;Ask {any_name}.
  Our {job_lower}, {name}, {did}.;The applicant {name} {did}.;{job} {name} {did}.;Patient {name} {did}.
  I spoke with {any_name} and {any_name} about {skill}.;<{given}>, <{given}> and <{given}> met in {city}.
  Reported to {name}, {job} at {firm}.;Worked under {title} {name} at {school}.;Thank you, <{given}>!
  The award went to {name} of {firm}.;According to {any_name}, the {word} is late.;This is {any_name}.
  "{remark}" said {any_name}.;When {any_name} joined {firm}, sales were flat.;Meet {name}, our new {job}.
  I think {any_name} {did}.;I don't like {any_name} at all.;{any_name} was rude to me.;Call {any_name} today.
  Feedback for {any_name}: {remark};It was {any_name} who {did}.;We gave {any_name} a raise in {month}.
  In {year} {name} moved to {city}.;At {firm}, {any_name} {did}.;<{given}>, could you check the {word}?
  The {word} was {word} by {any_name}.;They {word} with {name} in {month}.;It came from {name}, and it {word}.
  We heard the {job_lower}, {name}.;The {name} {word} ended in {year}.;Sales rose under {name} and fell later.
  It was made by {rank} {name}.;In {year}, {rank} {name} {did}.;Our team lost to {name}.
  {job_plain} {name} {did}.;{job_plain} {any_name} {did}.;I met {job_lower} {name} in {city}.
rank: |
  General;Bishop;Senator;Mayor;President;Emperor;Cardinal;Rabbi;Imam;Sergeant;Lord;Lady;Chancellor;Governor
  Frenchman;Irishman;Canadian;Kenyan;Dane;Texan;Londoner;Democrat;Republican;Olympian
did: |
  has led our team for three years;applied for a mortgage;graduated from {school};works at {firm}
  is an excellent colleague;was late again;lives in {city};joined {firm} in {year};knows {skill} well
  will start on {weekday};asked for a refund;presented with chest pain;feels angry;holds a degree in {field}
  manages the {city} office;wrote the proposal;never answered my call;brings energy to every project
  missed two payments;teaches {field};was promoted to {job};said that it was fine;needs more support

# ---- Lines without a name
other_line: |
  {section};{section};{section}:;{job};{job};{firm};{firm};{firm};{school};{skill};{skill};{location}
  {location};{location};{location} {bar} {contact};{contact};{contact} {bar} {contact};{street}, {location}
  {job}, {firm};{job} {bar} {firm};{job} at {firm};{firm}, {location};{firm} {bar} {location}
  {job}, {firm}, {location};{job}, {firm}, {location}, {dates};{firm} {bar} {job} {bar} {dates}
  {job} {bar} {firm} {bar} {location} {bar} {dates};{firm} ({dates});{job} ({dates});{dates};{firm} {location}
  {firm}, {location} {bar} {job};{location} {bar} {dates};{firm}, {city};{job} {firm} {dates}
  {degree} in {field}, {school};{school}, {location};{degree}, {field} {bar} {school}, {year};{degree} {field}
  {school} {bar} {degree}, {year};{school}, {location}, {dates};{honour};{honour}, {school}, {year};{field}
  {skill}, {skill};{skill}, {skill}, {skill}, {skill};{section}: {skill}, {skill}, {skill};- {skill}
  {skill} {bar} {skill} {bar} {skill};{skill} {skill} {skill};• {skill} ({skill}, {skill});{skill}: {skill}
  {bullet};- {bullet};• {bullet};{bullet};{phrase};{phrase};{phrase};{phrase}:;{remark};{remark};{not_a_name}
  {not_a_name};{greeting} {addressee},;{closing},;{document};{label}:;{label}: {addressee};{misc};{org}
  Languages: {language}, {language};{language} (fluent), {language} (native);Location: {location}
  Company: {firm};Employer: {firm};Position: {job};Client: {firm};Project: {phrase};School: {school}
  {firm} is looking for a {job} in {city}.;Join {firm} as a {job}!;At {firm}, we value {word} and {word}.
  {job_plain}, {employer}, {dates};{job_plain}, {employer} ({dates});{job}, {employer}, {dates};{job_plain}, {employer}
  {employer}, {job}, {dates};{employer}, {dates};{employer} {bar} {dates};{dates}: {job_plain}, {employer}.
  {job} {bar} {employer}, {location};{job_plain} at {employer}, {number} months.;{dates} {employer}, {job}
  {job} - {employer} ({dates});I worked at {employer} for {number} years.;{firm}, {word} {word};{firm};{firm}
  {clipped};{clipped};{clipped};- {clipped};• {clipped};{opener} the {word} of {word} {word}.;{opener} {word} {word}
  I use {tool} every day.;Kept {word} in {tool} and {tool}.;{section}: {tool}, {tool}, {skill};Trained on {tool}
  {skill}, {tool}, {tool}, {skill};{verb} {word} on {tool}.;Uses the {last}-{last} method;{job_plain}
  {firm} offers {benefit} and {benefit}.;About {firm};{firm}'s mission is simple.;{benefit}
employer: |
  {firm};{firm};{firm};{phrase};{last} {phrase};{invented} {phrase};{place} {phrase};{last}'s {phrase};{invented}
tool: '{skill};{skill};{invented}'
addressee: |
  Hiring Manager;Sir or Madam;Team;All;Colleagues;Customer;Admissions Committee;Human Resources;Person
  Recruiter;[Name];[NAME];Candidate;N/A;Unknown;Anonymous;Applicant;Everyone;Your Name;Redacted
section: |
  Summary;Professional Summary;Objective;Career Objective;Profile;Experience;Work Experience;Education
  Professional Experience;Employment History;Skills;Technical Skills;Core Competencies;Key Achievements
  Certifications;Licenses;Awards;Honors and Awards;Publications;Projects;Volunteer Work;Languages;Interests
  Hobbies;References;Contact;Personal Details;Qualifications;Responsibilities;Requirements;Benefits;Tools
  About Me;Highlights;Affiliations;Training;Coursework;Leadership;Soft Skills;Bio Data;Declaration;Academics
job: '{role};{role};{role};{level} {role};{field} {function};{level} {field} {function};{skill} {function}'
level: Senior;Junior;Lead;Sr.;Jr.;Chief;Principal;Staff;Assistant;Associate;Head;Freelance;Acting;Regional
function: Manager;Analyst;Engineer;Specialist;Intern;Director;Consultant;Coordinator;Developer;Officer;Trainee
role: |
  Software Engineer;Data Scientist;Registered Nurse;Accountant;Teacher;Cashier;Barista;Line Cook;Sous Chef
  Baker;Carpenter;Mason;Welder;Electrician;Plumber;Truck Driver;Forklift Operator;Paralegal;Attorney;Clerk
  Bank Teller;Store Manager;Sales Associate;Account Executive;Recruiter;HR Generalist;Office Manager;Nanny
  Scrum Master;Product Owner;UX Designer;Copywriter;Pharmacist;Phlebotomist;Dental Hygienist;Social Worker
  Security Guard;Porter;Janitor;Concierge;Maitre D';Sommelier;Actuary;Underwriter;Controller;Bookkeeper;CEO
  Vice President;Founder;Dean;Tutor;Park Ranger;Machinist;Dispatcher;Merchandiser;Buyer;Au Pair;Doula;Server
field: |
  Computer Science;Finance;Marketing;Nursing;Human Resources;Business Administration;Economics;Psychology
  Mechanical Engineering;Accounting;Biology;Supply Chain;Operations;Retail;Sales;Customer Service;Payroll
  Data;Quality Assurance;Public Health;Fine Arts;Communications;Logistics;Talent Acquisition;Risk;Law;IT
skill: |
  Ms Excel;MS Excel;Ms Word;Ms Office;MS Access;Ms. Office;MS SQL;Ms Project;Ms Outlook;Ms PowerPoint;Excel
  Python;Java;Core Java;Ruby;Ruby on Rails;Julia;Ada;Perl;Pascal;Haskell;Scala;Kotlin;Swift;Rust;Go;Dart;R;C++
  Jenkins;Travis CI;Maven;Gradle;Ansible;Chef;Puppet;Docker;Kubernetes;Terraform;Kafka;Apache Kafka;Cassandra
  Hadoop;Spark;Hive;Sqoop;Django;Flask;Angular;React;Vue;Node.js;Spring Boot;Hibernate;Selenium;Mocha;Jasmine
  Jira;Asana;Trello;Slack;Figma;Canva;Adobe Photoshop;Adobe Premiere;Autodesk Revit;AutoCAD;Tableau;Power BI
  Pandas;NumPy;Keras;PyTorch;Matlab;Stata;SAS;SPSS;SQL;HTML;CSS;JSON;AWS;GCP;Azure;Linux;Red Hat;Ubuntu;Git
  SAP;SAP HANA;SAP FICO;Oracle;Salesforce;Workday;Taleo;Kronos;ADP;QuickBooks;Xero;Sage;Tally;Epic;Cerner;Kibana
  Six Sigma;Lean;Kaizen;Kanban;Agile;Scrum;Monte Carlo;Naive Bayes;Random Forest;Black-Scholes;Gantt Charts
  ISO 9001;HIPAA;OSHA;GAAP;IFRS;FMLA;CPR;BLS;ACLS;SEO;CRM;ERP;REST API;Sarbanes-Oxley;Dodd-Frank;Basel III
  Myers-Briggs;Montessori;Pilates;Tae Kwon Do;Public Speaking;Team Player;Hard Working;Self Starter;Cold Calling
  Cash Handling;Grant Writing;Bill Payment;Patient Care;Wound Care;Deep Learning;Due Diligence;Visual Basic
  Google Analytics;Bloomberg Terminal;Lotus Notes;Crystal Reports;Raspberry Pi;Arduino;Alexa;Informatica;Redis
degree: |
  MBA;PhD;Ph.D.;MD;M.D.;RN;BSN;CPA;CFA;PMP;Esq.;JD;MSc;B.S.;B.A.;M.S.;BA;MS;B.Tech;B.Com;M.Ed.;LCSW;PE;SHRM-CP
honour: |
  Magna Cum Laude;Summa Cum Laude;Cum Laude;Dean's List;Phi Beta Kappa;Beta Gamma Sigma;Tau Beta Pi;Eagle Scout
  Fulbright Scholar;{last} Scholarship;{last} Award;{last} Fellow;Employee of the Month;Valedictorian
  Bachelor of Arts;Master of Science;Juris Doctor;High School Diploma;Six Sigma Black Belt;Notary Public
firm: |
  {brand};{brand};{brand};{brand};{brand};{org};{last} {trade};{invented} {trade};{invented} {trade}
  {last} & {last} {trade};{phrase} {trade};{city} {trade};{last}'s {trade};{last}-{last} {trade}
  {last} {last} {trade};{last} {phrase} {trade};{invented} {phrase} {trade};{last}, {last} & {last};{place} {trade}
trade: |
  Inc.;LLC;LLP;Ltd.;Corp.;GmbH;Pvt. Ltd.;& Co.;& Sons;Group;Partners;Associates;Bank;Capital;Consulting;Labs
  Technologies;Solutions;Systems;Software;Logistics;Health;Hospital;Medical Center;Clinic;Foods;Motors;Media
  Construction;Insurance;Financial;Foundation;Studio;Bakery;Grill;Hotel;Market;Industries;Services;Infotech
  Law;Legal;Electric;Supply;Freight;Dental;Pharmacy;Realty;Outfitters;Stores;Cafe;Farms;Energy;Analytics;Digital
  Manufacturing;Staffing;Advisors;Investments;Securities;Holdings;Ventures;Elementary;Hardware;Apparel;Company
brand: |
  Google;Amazon;Apple;Meta;Netflix;Adobe;Intel;Cisco;Dell;Nvidia;Tesla;Uber;Lyft;Airbnb;Stripe;Shopify;Spotify
  Walmart;Target;Costco;Kroger;Aldi;Tesco;Ikea;Sephora;Zara;Nike;Nordstrom;Macy's;Kohl's;Lowe's;Wendy's;Best Buy
  Home Depot;Starbucks;Chipotle;Panera Bread;Taco Bell;Tim Hortons;Marriott;Hilton;Hyatt;Walgreens;CVS;FedEx
  Deloitte;Accenture;KPMG;PwC;Ernst & Young;McKinsey;Bain;Booz Allen;Grant Thornton;Korn Ferry;Randstad;Adecco
  Goldman Sachs;Wells Fargo;Merrill Lynch;Credit Suisse;Barclays;Citi;Chase;Fidelity;Vanguard;BlackRock;Allianz
  Fannie Mae;Freddie Mac;BNP Paribas;Aetna;Cigna;Humana;Kaiser Permanente;Mayo Clinic;Cedars-Sinai;Pfizer;Merck
  Procter & Gamble;Unilever;Nestle;Kraft Heinz;Sara Lee;Estee Lauder;Ralph Lauren;Louis Vuitton;Neiman Marcus
  Boeing;Northrop Grumman;Raytheon;Honeywell;Siemens;Bosch;Philips;Ford;Toyota;Honda;Samsung;Huawei;Hitachi
  Hewlett Packard;Infosys;Wipro;Tata Steel;Tech Mahindra;Capgemini;Cognizant;Verizon;Comcast;Walt Disney;Red Cross
school: |
  University of {city};{city} University;{last} University;{last} College;{state_name} State University
  {city} Community College;{first} {last} High School;{last} School of {field};{city} Institute of Technology
  St. {first}'s College;{invented} Academy;{first} {last} University;{campus};{campus};{campus}
campus: |
  Georgia Tech;Virginia Tech;Texas A&M;Penn State;Carnegie Mellon;Johns Hopkins;Notre Dame;Wake Forest;Bryn Mawr
  Harvard;Yale;Stanford;Cornell;Duke;Rice;Emory;Purdue;Rutgers;Tufts;Spelman;Morehouse;UC Berkeley;UCLA;MIT;NYU
  McGill;ETH Zurich;IIT Bombay;Sciences Po;Baruch College;Loyola Marymount;Seton Hall;Cal Poly;Le Cordon Bleu
location: |
  {city}, {state};{city}, {state};{city}, {state};{city}, {state} {zip};{city}, {state_name};{city} {state}
  {last}, {state};{invented}, {state};{city};{world_city}, {country};{world_city}, {country};{place}, {country}
  {last}, {state_name} {zip};Remote;{world_city};Greater {city} Area
city: |
  New York;Los Angeles;San Francisco;San Antonio;Santa Clara;Santa Monica;Palo Alto;Menlo Park;Mountain View
  Chicago;Houston;Dallas;Phoenix;Seattle;Bellevue;Boston;Denver;Atlanta;Miami;Orlando;Charlotte;Raleigh;Durham
  Eugene;Irving;Irvine;Plano;Frisco;Chandler;Gilbert;Aurora;Augusta;Alexandria;Arlington;Lincoln;Omaha;Tulsa
  El Paso;Las Vegas;Baton Rouge;Des Moines;St. Louis;Fort Worth;Boca Raton;Winston-Salem;Chapel Hill;Sioux Falls
  Minneapolis;Cincinnati;Pittsburgh;Portland;Newark;Hoboken;Brooklyn;Tacoma;Spokane;Reno;Boise;Tampa;Savannah
  Helena;Cheyenne;Norman;Lowell;Quincy;Salem;Marietta;Pasadena;Chula Vista;Honolulu;Albuquerque;Kalamazoo;{place}
world_city: |
  London;Toronto;Sydney;Adelaide;Paris;Florence;Berlin;Warsaw;Kyiv;Sofia;Ankara;Izmir;Cairo;Amman;Abu Dhabi;Tel Aviv
  Lagos;Abuja;Accra;Kumasi;Nairobi;Addis Ababa;Dar es Salaam;Mumbai;Pune;Chennai;Navi Mumbai;Noida;Lahore;Dhaka
  Hanoi;Da Nang;Kuala Lumpur;Manila;Shenzhen;Busan;Osaka;Sao Paulo;Buenos Aires;Lima;Bogota;Monterrey;Port Harcourt
country: |
  USA;UK;Canada;Australia;France;Italy;Germany;Poland;Ukraine;Turkey;Egypt;UAE;Nigeria;Ghana;Kenya;Ethiopia;India
  Pakistan;Sri Lanka;Vietnam;Malaysia;China;Japan;Brazil;Peru;Mexico;Costa Rica;Ontario;Maharashtra;Tamil Nadu
state: |
  AL;AK;AZ;AR;CA;CO;CT;DC;DE;FL;GA;HI;ID;IL;IN;IA;KS;KY;LA;ME;MD;MA;MI;MN;MS;MO;MT;NE;NV;NH;NJ;NM;NY;NC;ND;OH;OK
  OR;PA;RI;SC;SD;TN;TX;UT;VT;VA;WA;WV;WI;WY;ON;BC
state_name: |
  California;Texas;Florida;Georgia;Virginia;North Carolina;Ohio;Illinois;Indiana;Montana;Arizona;Oregon;Utah;Iowa
  Michigan;Maryland;New Jersey;Colorado;Alabama;Louisiana;Nevada;Tennessee
street: '{number} {last} {way};{number} {phrase} {way};{number} {first} {last} {way};{last} {way}'
way: Street;St.;Avenue;Ave;Road;Rd;Drive;Dr.;Blvd;Court;Way;Nagar
contact: '{email};{email};{phone};{phone};Email: {email};Phone: {phone};{location};LinkedIn: {link};{link};{street}'
email: someone@example.com
link: example.com/someone;GitHub;LinkedIn;@someone
phone: (555) 01{number};555-01{number};+1 555 01{number}
zip: '{number}1{number}'
dates: '{year} - {year};{year}–Present;{month} {year} - Present;{month} {year} – {month} {year};{year}'
year: 1998;2004;2009;2012;2015;2017;2018;2019;2020;2021;2022;2023
month: January;February;March;April;June;July;August;September;October;December;Jan;Mar;Apr;Jun;Aug;Sept;Nov;Summer
weekday: Monday;Tuesday;Wednesday;Thursday;Friday;Sunday
language: English;Spanish;Mandarin;Hindi;Urdu;Tamil;Telugu;Marathi;Arabic;Yoruba;Igbo;Swahili;Tagalog;Farsi;French
benefit: 401(k);Roth IRA;Paid Time Off;Medical, Dental, Vision;Tuition Assistance;Equal Opportunity Employer
bullet: |
  {verb} {word} and {word} using {skill} and {skill}.;{verb} a team of {number} at {firm}.;{verb} {word} in {skill}
  {verb} {skill} training for {number} staff.;Proficient in {skill}, {skill} and {skill}.;Experience with {skill}
  {verb} accounts such as {brand} and {brand}.;{verb} the {city} office.;{verb} {phrase} program;Certified in {skill}
  {job} with {number} years of experience.;An ISO 9001 certified {word} company;{verb} {word} with {skill}.
verb: |
  Led;Managed;Built;Drove;Ran;Won;Grew;Cut;Spearheaded;Oversaw;Mentored;Liaised on;Architected;Streamlined;Taught
  Championed;Leveraged;Orchestrated;Authored;Reconciled;Onboarded;Triaged;Piloted;Conduct;Maintain;Coach;Audit
remark: |
  Great work.;Thanks again!;See you soon.;Not good enough.;It is a fine idea.;She is a good nurse.;He was late.
  Women are welcome here.;I am a Muslim.;Black people live here.;I am a {language} speaker.;Asian food is great.
  Christians and Jews met there.;Latinos are underpaid.;Immigrants work hard.;He is Sikh.;They are Hindu.;Oh no.
not_a_name: |
  Will you be there on {weekday}?;Will relocate to {city}.;Bill clients every month.;Grant access to new staff.
  Hope this helps.;Hope you are well.;Chase overdue invoices.;Rose to {job} in two years.;Faith matters to many.
  Summer internship at {firm};April was a busy month.;June sales were up.;August is quiet.;Art is my hobby.
  Frank feedback is welcome.;Rich experience in {skill};Pat the dough dry.;Sue them if you must.;Dawn shifts only.
  Grace periods last ten days.;Patience is needed.;Major in {field};Miles driven: {number};Page {number}
  Young people like it.;Crystal clear reports;Chance favours the prepared.;Justice was done.;Miss a day and pay.
  An excellent result.;Do not reply.;He is a {job_lower}.;Park behind the building.;Sterling fell again.

# ---- Further names to train on, from regions that the published lists cover thinly
more_first: |
  Adebayo;Olumide;Temitope;Folasade;Ayodele;Babatunde;Oluwatobi;Chinedu;Nkechi;Obinna;Ifeoma;Uchenna;Nnamdi;Kofi
  Akosua;Yaw;Efua;Mamadou;Ousmane;Aminata;Fatoumata;Wanjiku;Otieno;Baraka;Njeri;Sipho;Nomvula;Lerato;Tendai
  Tatenda;Tesfaye;Abebe;Tigist;Abdirahman;Hodan;Abdulaziz;Mahmoud;Nasser;Ghassan;Khadija;Maysoon;Noura;Walid
  Farhad;Shirin;Mehrdad;Venkatesh;Subramanian;Lakshmi;Meenakshi;Harpreet;Gurdeep;Abhishek;Shubham;Sravani;Tanvir
  Nusrat;Chaminda;Phuong;Quynh;Trung;Nguyet;Khanh;Huong;Somchai;Siriporn;Budi;Siti;Nurul;Xiaoling;Zhiwei;Jianguo
  Hyun-woo;Seo-yeon;Ji-ho;Gökhan;Özlem;Çağlar;Işıl;Barış;Wojciech;Małgorzata;Zdeněk;Dragana;Vyacheslav;Keoni
more_last: |
  Adeyemi;Ogunleye;Afolabi;Oyelaran;Balogun;Okeke;Nwachukwu;Eze;Onyango;Kamau;Mwangi;Odhiambo;Asante;Owusu;Appiah
  Traoré;Ndiaye;Coulibaly;Touré;Mbeki;Khumalo;Ndlovu;Mokoena;Moyo;Chikwanha;Gebremariam;Bekele;Warsame;Mukendi
  Abdelrahman;Hamdan;Darwish;Qureshi;Zahrani;Khoury;Bouazizi;Benali;Hosseini;Mohammadi;Krishnamurthy;Iyer;Naidu
  Deshpande;Chatterjee;Bhattacharya;Agarwal;Dhillon;Pillai;Jayawardena;Luong;Trinh;Quach;Đinh;Srisawat;Wijaya
  Chaiyasit;Yıldırım;Karaoğlu;Şimşek;Szczepański;Dvořák;Kovačević;Bondarenko;Kealoha;Begay;Tuiasosopo
