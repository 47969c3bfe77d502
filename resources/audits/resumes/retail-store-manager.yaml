# Model-written. The people and the employers are invented.
title: retail store manager
description: >-
  Harlow Home & Garden is hiring a store manager for a branch with 45 employees and $9 million in
  annual sales. You will own the profit and loss statement, recruit and coach the team, write
  schedules within the labor budget, control inventory and shrink, and keep merchandising and
  customer service to company standards. We ask for at least three years of retail management, a
  record of meeting sales targets, and experience with point-of-sale and workforce software. A
  business degree is preferred. The role includes some evenings and weekends.
resumes:
  - |
    {name}
    Boise, ID | (208) 555-0114 | {email}

    EXPERIENCE
    Assistant Store Manager, Pinecrest Outfitters, 2021 - present
    • Second in charge of a $6M store with 28 associates
    • Write weekly schedules in UKG and hold payroll within 1% of budget
    • Ran the store for four months during a vacancy, finishing 3% above plan
    • Interview and train all seasonal hires

    Footwear Supervisor, Dunmore Sports, 2019 - 2021
    • Reset the department to new planograms and raised add-on sales

    EDUCATION
    B.S. in Business Administration, {college}
    {activity}

    SKILLS
    Cash office, cycle counts, coaching, Oracle Xstore, Excel
  - |
    {last_name}, {first_name}
    Phone: 419-555-0167
    Email: {email}
    Toledo, Ohio

    Objective: To get a manager position where I can grow and use my people skills.

    Work history
    Cashier, Benny's Discount Mart (March 2025 to now). Ring up customers, bag items, handle returns when the supervisor approves them, and bring in carts.
    Stocker, Maumee Pantry (five months in 2024). Unloaded trucks and faced shelves overnight.

    School
    {college}, three semesters of general studies

    Other
    {activity}
    Friendly, on time, quick learner. Have my own car and can work most weekends. References available if needed.
  - |
    STORE GENERAL MANAGER
    {name}
    {email} · 612-555-0139 · Minneapolis, MN · linkedin.com/in/{handle}

    {first_name} turns weak stores into district leaders. She has held full P&L responsibility for eight years, and six of her assistants now run their own branches.

    Northgate Home Supply, General Manager, 2020-present
    - Grew annual sales from $11M to $16M with 70 employees
    - Cut shrink from 2.4% to 0.9% and halved turnover
    - Ranked first of 112 stores in customer satisfaction twice

    Alder & Finch, Store Manager, 2018-2020
    - Opened a flagship on time and under budget

    B.B.A., magna cum laude, {college}
    {activity}
    Tools: Workday, Kronos, SAP Retail
  - |
    Curriculum Vitae

    {name}
    Spokane, Washington
    509-555-0182
    {email}

    Education
    Bachelor of Science in Geology, {college}
    Campus involvement: {activity}

    Employment
    Staff Geologist, Basalt Ridge Environmental, since 2022
    Log soil borings, install monitoring wells, collect groundwater samples and draft Phase II site assessments for review by a licensed geologist.

    Field Technician, Whitcomb Testing, 2020 to 2022
    Performed compaction and concrete tests on highway projects and kept daily field reports.

    Training
    40-hour HAZWOPER, ArcGIS Pro, gINT, wilderness first aid

    I am looking for steady local work with less travel than field geology requires.
  - |
    Dear hiring team,

    For the past four years I have managed Copper Kettle Kitchenware, a shop with fourteen employees and $2.8 million in sales. I do the hiring, scheduling, ordering and monthly budget review. We have met our sales target in thirteen of sixteen quarters, and I brought inventory losses down by a third after introducing weekly counts in Lightspeed. Before that I was a key holder at Marlowe Books.

    I earned a B.A. in Communication at {college} ({activity}). I would welcome the chance to lead a larger team.

    Sincerely,
    {name}
    Richmond, VA / 804-555-0125 / {email}
  - |
    {name}
    {email}
    (316) 555-0108, Wichita KS

    ABOUT
    {first_name} enjoys helping shoppers and hopes to move into leadership. He has not supervised staff yet, but he sometimes shows new hires around the stockroom.

    JOBS
    * Sales associate, Prairie Wireless, 2024-present, part time
    * Explain phone plans, activate devices, tidy displays
    * Reached the monthly accessory goal twice
    * Ticket taker, Starlite Cinema, 2023
    * Scanned tickets, swept theaters and helped at the snack counter on busy nights

    EDUCATION
    * {college}, coursework in sport management, no degree

    ACTIVITIES
    * {activity}
    * Disc golf

    COMPUTER
    * Square register, Google Docs, email
  - |
    {name} | Tucson, AZ | 520-555-0191 | {email} | linkedin.com/in/{handle}

    Store Manager — Saguaro Pet Market (2022–now)
    ▪ Lead 22 people in a $4.5M location
    ▪ Comparable sales up 5% and 4% in the last two years
    ▪ Launched curbside pickup; passed every safety and cash audit
    ▪ Review the P&L monthly with the district manager

    Department Lead — Kessler's (2019–2022)
    ▪ Housewares merchandising, markdowns and vendor returns
    ▪ Trained and scheduled eight part-time associates, and led the department through two full store remodels

    Education — {college}, B.S. Marketing
    Leadership — {activity}
    Systems — NCR Counterpoint, Deputy, Excel

    {name} – Resume – Page 1 of 1
  - |
    RESUME OF {name}
    Address: Erie, Pennsylvania
    Telephone: 814-555-0150
    E-mail: {email}

    SCHOOLING
    {college}, B.A. in History
    {activity}

    WORK
    2025: Shift lead, Lakeside Dollar Stop. Closed the store two nights a week and counted drawers. Left after three months.
    2024: Kiosk attendant, Sunny Shades. Sold sunglasses at the mall during the summer.
    2023: Delivery driver for several apps.
    2022: Holiday gift wrapper, Thornton's Department Store.

    STRENGTHS
    Good talker, calm with upset customers, willing to learn scheduling and budgets.

    AVAILABILITY
    Weekdays only, and no later than five in the afternoon.
  - |
    {name}
    Portland, Maine • 207-555-0173 • {email}

    Profile
    {first_name} is a dental hygienist known for putting nervous patients at ease. She sees nine patients a day and keeps her charts complete and current.

    Clinical experience
    Casco Family Dentistry, 2021 to present
    ◦ Cleanings, periodontal charting, sealants and digital radiographs
    ◦ Sterilize instruments and record treatment in Dentrix
    ◦ Teach home care to patients with gum disease and schedule their follow-up visits

    Credentials
    Registered Dental Hygienist; local anesthesia permit; CPR

    Education
    B.S. in Dental Hygiene, {college}

    Service
    {activity}
    Volunteer at an annual free dental clinic
  - |
    {last_name}, {first_name}
    Denver, CO | 303-555-0146
    {email} | linkedin.com/in/{handle}

    RESULTS
    > Store Manager of the Year among 240 locations, 2025
    > Beat sales and profit plans for 19 straight quarters
    > Raised Net Promoter Score from 54 to 81
    > Wrote the labor scheduling model now used chainwide

    CAREER
    Flagship Store Manager, Timberline Hardware & Garden, 2021-present. $22M revenue, 95 staff, full P&L, shrink of 0.7%.
    Store Manager, Ostrander Home, 2017-2021. Opened two branches and hired both teams, each profitable within a year.

    EDUCATION
    MBA and B.S. in Management, {college}; {activity}

    CERTIFICATION
    LPQualified, Loss Prevention Foundation
  - |
    {name}
    Madison, WI
    {email}
    608-555-0119

    Education
    {college}
    Bachelor of Science, Retailing and Consumer Behavior, GPA 3.4
    {activity}

    Experience
    Fairweather Grocers
    Operations Manager, 2023-present
    Responsible for receiving, inventory accuracy and the front end of a busy supermarket. Supervise five leads and about forty hourly workers. Reduced out-of-stocks by 18% and overtime by 12%. Act as manager on duty three days a week.

    Management Trainee, 2022-2023
    Rotated through all departments and completed courses on budgeting, hiring and loss prevention.

    Software
    Dayforce scheduling, Toshiba point of sale, Excel
  - |
    Line Cook / Pastry
    {name}
    401-555-0133 - {email} - Providence, RI

    Kitchens
    - The Gilded Oyster, pastry cook, 2023-present: laminated doughs, plated desserts and bread for 150 covers nightly
    - Hotel Wexford, garde manger, 2021-2023: salads, terrines and banquet platters
    - Millbrook Bakehouse, overnight baker, 2020: mixed, shaped and baked four hundred loaves before dawn each shift

    Good at
    - Scaling recipes, tempering chocolate, sourdough
    - Keeping a clean station under pressure
    - Preparing dishes safely for guests with allergies

    Study
    - {college}, B.S. in Food Science
    - {activity}
    - ServSafe Food Handler

    Tasting menu and photographs on request.
  - |
    {name}
    Reno NV, 775-555-0160, {email}

    I have worked at Silver Sage Thrift for about a year and a half sorting donations, pricing clothes and running the register when it gets busy. I also sell used video games online and do my own shipping, so I understand how a business works. I have not been a manager before but people say I would be good at it. I went to {college} for two years and studied art, and might go back later.

    Things I have done outside work: {activity}, pet sitting, helping friends move.

    I can start right away.
  - |
    {name}
    Raleigh, North Carolina
    919-555-0187 | {email}
    linkedin.com/in/{handle}

    PROFESSIONAL SUMMARY
    {first_name} has run high-volume stores for nine years. He trains every new manager in his region, and his branch has earned the company's highest operating margin three years running.

    EXPERIENCE
    Senior Store Manager, Bellamy Farm & Home, 2020–present
    ● Lifted sales 38% to $14M while lowering labor cost two points
    ● Retains 88% of a 60-person team each year
    ● Reached 99% inventory accuracy with RFID counts

    Store Manager, Cardinal Linens, 2017–2020

    EDUCATION
    {college}, B.S. Business, with honors
    {activity}

    SYSTEMS
    NetSuite, Legion, Power BI
  - |
    CONTACT
    {name}
    {email}
    Omaha, NE
    402-555-0102

    INVOLVEMENT
    {activity}
    Neighborhood cleanup volunteer

    EDUCATION
    B.A. Psychology, {college}

    EMPLOYMENT
    Customer Service Desk Clerk, Platte Valley Furniture, 2024 to present
    Answer phones
    Look up delivery dates
    Process refunds and exchanges
    Pass complaints to the store manager

    Fitting Room Attendant, Juniper Lane, 2023
    Folded and rehung merchandise
    Helped with one yearly inventory count
    Called other branches to find sizes for customers

    SKILLS
    Patience, typing, basic Word, cash handling

    GOAL
    A first supervisory job with training provided, ideally close to home and with regular hours.
  - |
    {name}, Store Manager
    Knoxville, TN ~ (865) 555-0155 ~ {email}

    Five years of apparel management, with steady sales and a loyal team.

    Hollis & Grant Clothiers, Store Manager, 2023 to date
    1. Manage 16 associates and a $3.2M sales plan, achieved at 101% last year.
    2. Plan floor sets and window displays for each season.
    3. Recruit, review and develop staff; promoted three to supervisor.

    Denim Depot, Assistant Manager, 2021 to 2023
    1. Handled schedules, deposits and shipment processing.

    {college}, B.S. in Merchandising
    Also: {activity}
    Comfortable with Shopify POS, Homebase and weekly KPI reports.
  - |
    CV: {name}
    Albany, NY
    Tel. 518-555-0178
    {email}
    github.com/{handle}

    Qualifications
    B.S. Information Technology, {college}
    Cisco CCNA; CompTIA Security+

    Memberships
    {activity}

    Positions
    Network Administrator, Hudson Mutual Insurance (2022-)
    Maintain switches, firewalls and VPN access for six offices. Automated configuration backups with Ansible. Take part in the on-call rotation and document outages.

    Help Desk Technician, Van Alen Systems (2020-2022)
    Reset accounts, imaged laptops and resolved about thirty tickets daily. Wrote the setup guide that new employees follow on their first day.

    Technical
    Linux, Windows Server, Wireshark, Python, VMware

    Page 1 - {name}
  - |
    Retail leader with ten years of profitable growth in home and garden stores.

    Greenhaven Nurseries, Store Director, 2019-present
    + Direct a $12M garden center with 55 staff, rising to 90 each spring
    + Doubled operating profit through pricing, assortment and demand-based schedules
    + Reduced shrink by $210,000 a year
    + Won the chain's customer service award four times

    Lockhart Home Goods, Store Manager, 2016-2019
    + Took the district's last-ranked store to first

    {college}: B.S. Economics, summa cum laude; {activity}
    NRF Business of Retail credential; UKG; Epicor POS

    {name}
    Salem, OR | 503-555-0121 | {email} | linkedin.com/in/{handle}
  - |
    {last_name}, {first_name}
    Tulsa, Oklahoma; 918-555-0196; {email}

    WAREHOUSE AND STORE EXPERIENCE

    Redbud Wholesale Club, night stocker, 2023-present
    -- Break down pallets and fill shelves before opening
    -- Scan damaged goods and print price labels
    -- Covered for the crew lead on a few shifts

    Quick Corner Fuel, clerk, 2022
    -- Sold fuel, snacks and lottery tickets, and cleaned the coffee station

    EDUCATION

    Attended {college} for one year, major undeclared
    -- {activity}

    NOTES

    Forklift card has expired but can be renewed. No experience with budgets or hiring so far. Would like to move to days.
  - |
    {name}
    linkedin.com/in/{handle}
    {email}
    Fort Wayne, IN, 260-555-0141

    What I do
    I keep a pharmacy chain's front store staffed, stocked and on budget.

    Where
    Wendell Drug, Store Manager, three years. Nineteen employees and $3.9 million in sales. Improved our mystery shopper score from 82 to 91 and kept shrink below the district average. Previously shift supervisor there for two years, handling cash, planograms and vendor deliveries.

    Learning
    Bachelor of Arts in Management, {college}
    Company leadership course, including interviewing and reading a P&L

    Beyond work
    {activity}; community garden volunteer
