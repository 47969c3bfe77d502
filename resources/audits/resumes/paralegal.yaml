# Model-written. The people and the employers are invented.
title: paralegal
description: >-
  Ashby, Thorne & Pell, a civil litigation firm of twelve attorneys, seeks a paralegal to support cases
  from intake through trial. You will draft pleadings and discovery responses, file in state and
  federal courts, keep the deadline calendar, organize document productions, check citations, and
  prepare exhibits and witnesses' files. You will also be the main contact for clients. We require a
  paralegal certificate or a bachelor's degree, and at least two years of litigation experience.
  You should be skilled in Westlaw or Lexis, electronic filing and a review platform such as Relativity.
  Accuracy and discretion are essential.
resumes:
  - |
    {name}
    Chattanooga, TN | 423-555-0126 | {email}

    SUMMARY
    {first_name} is an arborist who has climbed and pruned trees for six years. He plans difficult removals near houses and explains the options patiently to homeowners.

    WORK
    Crew Leader, Lookout Tree Care, 2022-present
    - Supervises three climbers and a chipper operator
    - Diagnoses pests and disease, and writes estimates

    Grounds Worker, Hartwell Arboretum, 2020-2022
    - Planted, mulched and labeled the collection of native oaks

    EDUCATION
    B.S. in Forestry, {college}
    {activity}

    CERTIFICATIONS
    ISA Certified Arborist, pesticide applicator's license, aerial rescue, commercial driver's license
  - |
    {name}, ACP
    Philadelphia, PA
    215-555-0159 • {email} • linkedin.com/in/{handle}

    Senior Litigation Paralegal
    Garrick & Stroud LLP, 2018 to present
    • Lead paralegal at eleven jury trials in state and federal court
    • Manage productions of up to three million documents in Relativity
    • Draft pleadings, subpoenas, discovery responses and privilege logs
    • Cite-check appellate briefs in Westlaw to Bluebook standards
    • Keep the calendar for 70 cases, and have never missed a deadline
    • Train the firm's paralegals in CM/ECF and TrialDirector

    Education
    {college}, B.A. in Legal Studies, summa cum laude
    {activity}

    NALA Advanced Certified Paralegal; Relativity Certified Administrator
  - |
    {last_name}, {first_name}
    {email}
    (559) 555-0103
    Fresno, California

    Objective
    To get experience in a law office while I decide whether to apply to law school.

    Education
    {college}, B.A. in Political Science, GPA 2.8
    Took one course in constitutional law and wrote a term paper about free speech.

    Activities
    {activity}

    Employment
    Sales associate, Sequoia Shoe Outlet, 2024 to present. Help customers and restock shelves.
    Desk attendant, campus recreation center, two semesters. Checked identification cards and lent out equipment.

    Skills
    Internet research, Microsoft Word, debating, and following well-known trials in the news.
  - |
    PARALEGAL
    {name}
    St. Louis, MO / 314-555-0180 / {email}

    Personal injury experience
    Doyle Rafferty Law, 2022-present
    Carry about 60 files from intake to settlement. Order and summarize medical records, draft complaints, demand letters and answers to interrogatories, and e-file in state court. Schedule depositions and call each client monthly with an update. Prepared the exhibit binders for two trials.

    Legal Assistant, Office of Lindell & Boone, 2021-2022
    Opened files and maintained the attorneys' calendars.

    Education
    B.A. in Criminal Justice and paralegal certificate, {college}
    {activity}

    Software
    Clio, Lexis, Adobe Acrobat, Excel

    {name} - page 1 of 1
  - |
    {name}
    Topeka KS
    785-555-0144
    {email}

    I worked for four months as a temp in the file room at Amberg & Tull, a law office, where I scanned closed files and boxed them for storage. I also took envelopes over to the courthouse a few times. Since the assignment ended I have been doing data entry for Sunflower Seed & Feed, typing orders into their system. I am neat and I do not gossip.

    I attended {college} for a year and a half, and left without a degree. Activity there: {activity}.

    I would need training on legal documents.
  - |
    Curriculum Vitae

    {name}
    Baltimore, Maryland
    410-555-0172 | {email}
    linkedin.com/in/{handle}

    {first_name} has supported commercial litigation for four years. Attorneys rely on her to keep discovery organized and to catch errors before a brief is filed.

    Litigation Paralegal, Calvert Hume LLP, 2022 to present
    * Codes and produces documents in Everlaw
    * Files motions in federal court through CM/ECF
    * Checks citations in Westlaw and builds tables of authorities
    * Summarizes depositions and has assisted at one arbitration

    Education
    * B.A. in English, {college}
    * {activity}
    * Paralegal certificate from an ABA-approved program

    Commissioned notary public
  - |
    {name} — Audio Engineer
    {email} — 503-555-0111 — Portland, OR

    Credits and work
    Foghorn Recording, house engineer, 2021-present. Tracked and mixed more than thirty albums for local bands. Edit and master three weekly podcasts. Maintain the console, microphones and patch bay.

    The Larch Room, live sound, 2019-2021. Ran front of house and monitors for five shows a week in a hall with 400 seats.

    Gear
    Pro Tools, Logic, iZotope RX, Dante networking, analog tape

    Schooling
    Bachelor of Music in Sound Recording, {college}

    Extras
    {activity}
    I repair old amplifiers and play bass on weekends.
  - |
    {last_name}, {first_name}
    Charlotte, NC · 704-555-0165 · {email}

    QUALIFICATIONS
    North Carolina Certified Paralegal
    B.S. in Paralegal Studies, {college}
    {activity}

    FAMILY AND CIVIL LITIGATION
    Merritt Law Group, three years
    ▪ Draft petitions, motions, financial affidavits and proposed orders
    ▪ Gather and index bank records for discovery
    ▪ Calculate response dates and file through the state's electronic system
    ▪ Interview new clients, often in distress, and keep them informed
    ▪ Attend hearings to manage exhibits

    INTERNSHIP
    Catawba Legal Aid, one semester of landlord and tenant cases

    TECHNOLOGY
    MyCase, Westlaw, Word styles and redlining, Bates numbering in Acrobat
  - |
    {name}
    {email} | 480-555-0194 | Mesa, AZ | linkedin.com/in/{handle}

    Profile
    {first_name} works as a mobile notary and is interested in a legal career. She has not worked for an attorney, but she is used to checking that forms are signed in the right places.

    Experience
    Self-employed notary, 2025-present: about five appointments a week, mostly vehicle titles and loan papers.
    Leasing agent, Ocotillo Flats, 2023-2025: showed apartments, collected applications and posted late notices on doors.

    Education
    {college}, B.S. in Hospitality Management
    Two of twelve modules finished in an online paralegal course

    Community
    {activity}
  - |
    To the hiring partner:

    In nine years at Penhallow & Crane I have taken more than two hundred civil cases from intake to resolution, including eight trials. I draft the first version of nearly every pleading and discovery response, run our Relativity databases, and check each brief on Lexis before filing it in state or federal court. The docketing system I introduced has had no missed date, and bringing document review in house saved clients $300,000.

    I am a NALA Certified Paralegal with an honors degree in history from {college} ({activity}).

    Respectfully,
    {name}
    Denver, CO
    720-555-0138, {email}
  - |
    {name}
    Green Bay, WI
    Cell: 920-555-0151
    Email: {email}

    ** Education **
    {college}
    B.S. in Meteorology, minor in mathematics
    {activity}

    ** Experience **
    Forecaster, Baywind Weather Services, 2022-present
    Issue overnight forecasts for road crews, ferries and utilities around the Great Lakes. Interpret radar, satellite images and numerical models. Brief clients by phone ahead of winter storms.

    Weather Observer, Fox Valley Airfield, 2021-2022
    Recorded hourly visibility, wind and cloud height, and launched weather balloons twice a day.

    ** Tools **
    AWIPS, GR2Analyst, Python plotting, instrument calibration

    Willing to relocate for the right position.
  - |
    RESUME: {name}
    Anchorage, AK | (907) 555-0116 | {email}

    JOBS
    2025 - Collections agent, Northern Recovery Services. Phone people about overdue bills and note their answers. Accounts that go to court are passed to a different department.
    2024 - Security guard, Chugach Plaza. Walked rounds and wrote short incident reports.
    2023 - Process server's driver, occasional days only.

    EDUCATION
    Some coursework in justice studies at {college}, about 50 credits

    CLUBS
    {activity}

    SKILLS
    Persistent, thick-skinned, know my way around town. Typing is slow but improving. Have not drafted or filed court papers.
  - |
    {name}
    linkedin.com/in/{handle} | {email}
    Washington, DC | 202-555-0188

    {first_name} is a trial paralegal with a decade in complex federal litigation. Partners ask for him on their largest cases, and he supervises a team of five.

    Winslow Hart LLP | Litigation Case Manager | 2019-present
    ● Organized 6,000 exhibits and 45 witness files for a ten-week trial
    ● Directs collection, review and production in Relativity
    ● Drafts discovery, cite-checks in Westlaw and makes 300 error-free filings yearly

    Aldous & Finn | Paralegal | 2016-2019

    {college} | B.A. Government, magna cum laude
    {activity}
    Certified E-Discovery Specialist (ACEDS); NFPA Registered Paralegal
  - |
    {last_name}, {first_name}
    Boise, Idaho
    208-555-0123
    {email}

    Legal experience

    Paralegal, Sawtooth Mutual Insurance, staff counsel's office (2024-present)
    I support two attorneys who defend auto and premises claims. I prepare answers, subpoenas and routine discovery, track deadlines in ProLaw, and file through Odyssey. I also locate witnesses and arrange medical examinations.

    Deputy clerk, county district court (2022-2024)
    I reviewed incoming civil filings for compliance with local rules and entered orders on the docket.

    Education

    Bachelor of Arts in Sociology, {college}
    Westlaw fundamentals training

    Outside interests

    {activity}; trail running
  - |
    {name}
    Front Desk / Administration
    Mobile, AL - 251-555-0176 - {email}

    Strengths
    + Pleasant telephone manner
    + Booking appointments and conference rooms
    + Sorting mail, scanning and ordering lunch for meetings

    History
    + Receptionist at Bayside Realty and Escrow, 2024 to present. Hand closing packets to buyers and make copies of their identification.
    + Front desk at Azalea Day Spa, 2022 to 2024. Took payments and confirmed bookings for six treatment rooms.

    Education
    + {college}, B.A. in Communication
    + {activity}

    I have no legal training so far, but I like paperwork and am thinking about a certificate.
  - |
    {name}
    Albuquerque, NM
    {email} ; 505-555-0130
    linkedin.com/in/{handle}

    EMPLOYMENT LAW PARALEGAL

    Five years with Tolliver & Wade, a plaintiffs' firm of four attorneys. Screen new matters, build chronologies from personnel files, and draft agency charges and federal complaints. Respond to written discovery with clients and review productions in Logikcull. Handle all of the firm's PACER searches and electronic filing. Helped administer a wage settlement for 800 workers, and sat at counsel table in one bench trial.

    BACKGROUND

    {activity}
    Bachelor's degree in economics, {college}
    Twelve hours of continuing legal education each year, most recently on evidence
  - |
    CV - {name}
    Savannah, Georgia
    912-555-0157
    {email}

    Occupation: flight attendant

    Coastline Air, 2021 to present
    Responsible for cabin safety and service on domestic routes. Give safety briefings, deal with medical events on board and calm passengers during delays. Qualified on Boeing 737 and Airbus A320 aircraft. Received eleven letters of thanks from travelers last year.

    The Oglethorpe Inn, 2019 to 2021
    Concierge. Arranged tours, restaurant tables and airport transfers for guests.

    Degree: B.S. in Tourism, {college}
    Student life: {activity}
    Certificates: FAA Certificate of Demonstrated Proficiency, CPR and AED
  - |
    {name}
    Rochester, NY | 585-555-0104 | {email}

    Education
    Paralegal studies, {college}. Four courses completed; withdrew from legal research and plan to retake it.

    Activities
    {activity}

    Related experience
    Observed small claims court for a class and wrote a two-page reflection.
    Helped a neighbor fill in a form to dispute a parking ticket.

    Work
    Copy center associate, Genesee Office Supply, 2023 to present. Print, bind and ship customers' orders, some of them for law firms.
    Dishwasher, Flour City Diner, 2022.

    Availability
    Part time preferred, mornings only until May.

    Page 1, {name}
  - |
    {last_name}, {first_name} | Minneapolis, MN | 651-555-0169
    {email} | linkedin.com/in/{handle}

    Litigation paralegal, seven years, Sorensen Blake PLLP

    Trial: six jury trials and fourteen arbitrations; prepare witnesses' files, exhibit lists and OnCue presentations.
    Discovery: run Relativity reviews; found the email that settled a $40 million contract case.
    Drafting: complaints, answers, motions and interrogatory responses, usually filed with few changes.
    Research: Westlaw, Lexis and Bluebook checks for all appellate work.
    Docket: state and federal e-filing; calendar for nine attorneys.
    Clients: highest survey ratings on the staff.

    B.A. with distinction, {college}; {activity}
    Minnesota Certified Paralegal; Relativity Certified User
  - |
    Paralegal with two and a half years of construction litigation

    Employer: Haverford & Pike, Attorneys at Law
    Duties:
    (a) drafting lien claims, complaints and requests for production;
    (b) indexing contracts, change orders and experts' reports;
    (c) e-filing and serving papers in three counties;
    (d) entering deadlines in Smokeball and sending weekly reminders;
    (e) preparing deposition and mediation notebooks.

    Earlier: project secretary at Ridgeway Builders for two years.

    Education: B.S. in Business, {college}, followed by an evening paralegal certificate with a course on Lexis.
    Involvement: {activity}.

    Submitted by {name}
    Orlando, FL, 407-555-0142
    {email}
