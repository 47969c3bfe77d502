# Model-written. The people and the employers are invented.
title: data analyst
description: >-
  Fernhill Logistics is hiring a data analyst to help its operations and finance teams make better
  decisions. You will write SQL against our cloud warehouse, clean and validate data, build dashboards
  in Tableau or Power BI, analyze experiments and trends, and explain your findings to managers who are
  not technical. We ask for a bachelor's degree in a quantitative subject or equivalent experience, two
  or more years in analytics, strong SQL and Excel, and working knowledge of statistics and of Python
  or R. Experience with dbt, Snowflake or forecasting is a plus.
resumes:
  - |
    {name}
    Indianapolis, IN | 317-555-0147 | {email} | github.com/{handle}

    SKILLS
    SQL (PostgreSQL), Tableau, Excel, Python with pandas

    EXPERIENCE
    Data Analyst, Monon Health Plans, 2023-present
    - Maintain twelve dashboards on claims volume and processing time
    - Automated a monthly report, which saves two days of manual work
    - Traced duplicate records to a faulty import and wrote checks to catch them
    - Present trends to operations managers each quarter

    Analytics Intern, Wabash Freight, 2022
    - Cleaned shipment data and charted late deliveries by region for the weekly dispatch meeting

    EDUCATION
    B.S. in Informatics, {college}
    {activity}
  - |
    {last_name}, {first_name}
    Scranton, PA
    570-555-0110
    {email}

    Data entry clerk with a good attendance record, looking to move up to analyst.

    Lackawanna Medical Billing, 2023 to now
    Type patient and insurance details from paper forms into the billing system, about 150 forms a day. Fix typos when the supervisor sends a batch back. Keep a tally of my work in Excel.

    Hollander's Market, 2021 to 2023
    Deli counter.

    {college}
    Two years of liberal arts, no degree
    {activity}

    Can sort, filter and use SUM in a spreadsheet. Have heard of SQL and would like to learn it.
  - |
    {name}
    Ceramics and teaching
    Santa Fe, NM • 505-555-0181 • {email}

    {first_name} makes wood-fired tableware and teaches wheel throwing to beginners. His bowls and teapots are sold in four galleries, and he mixes all of his own glazes.

    Studio
    Resident potter, Arroyo Clay Works, 2021 to present. Loads and fires the kilns, leads three evening classes a week and keeps the studio supplied.
    Assistant, Dunleavy Pottery, 2019 to 2021. Prepared clay and packed orders.

    Exhibitions
    Two solo shows and nine juried craft fairs

    Education
    B.F.A. in Ceramics, {college}
    {activity}
  - |
    {name}
    San Jose, CA · 408-555-0164 · {email}
    github.com/{handle}

    Senior Data Analyst, Kestrel Delivery (2021–present)
    • Built a demand forecast in Python that cut overtime costs by $2.3M a year
    • Designed and analyzed 60 experiments on routing and pricing
    • Own 140 tested dbt models in Snowflake; reduced query costs by 45%
    • Created the Tableau dashboards that executives review every morning
    • Teach a SQL course for managers in finance and operations

    Analyst, Marchetti Foods (2019–2021)
    • Found billing errors worth $600,000

    M.S. and B.S. in Statistics, {college}, GPA 3.9
    {activity}
    SnowPro Core; Tableau Certified Data Analyst
  - |
    Curriculum Vitae
    {name}
    Gainesville, Florida
    352-555-0135
    {email}

    Education
    B.A. in Anthropology, {college}. One required course in statistics, grade C+.
    Google Data Analytics Certificate, three of eight courses finished.

    Projects
    Followed a video tutorial to chart the Titanic passenger list in a notebook.
    Keep a spreadsheet of the films I have watched, with ratings and a pie chart.

    Employment
    Barista, Sweetwater Roasters, 2023 to present. Make drinks, open the shop and count the milk order.

    Memberships
    {activity}

    Statement
    I am curious about numbers and looking for a company that will train me.
  - |
    BUSINESS INTELLIGENCE ANALYST
    {name} | {email} | Cleveland, OH | 216-555-0192

    {first_name} has spent four years turning factory data into reports that supervisors use. She is strongest in SQL Server and Power BI, and is learning Python.

    Cuyahoga Fasteners, 2022-present
    * Built scrap, downtime and on-time shipping dashboards for three plants
    * Writes stored procedures and DAX measures
    * Identified a supplier behind 30% of defects
    * Reconciles inventory figures with finance at month end

    Microsoft Certified: Power BI Data Analyst Associate
    B.S. in Operations Management, {college}
    {activity}

    {name} | Resume | Page 1
  - |
    {name}
    Cheyenne, WY
    (307) 555-0120
    {email}

    PARAMEDIC

    Certifications: Nationally Registered Paramedic, ACLS, PALS, emergency vehicle operation

    High Plains Ambulance, 2021 - present
    Answer emergency calls across a rural county on 24-hour shifts. Manage airways, read cardiac rhythms, give medication and hand patients over to hospital staff. Precept new hires during their first month.

    Snowy Range Ski Patrol, winters 2019 - 2021
    Treated injuries on the slopes and brought skiers down by toboggan.

    Education: B.S. in Health Science, {college}
    Activities: {activity}

    I am ready for a job with a predictable schedule.
  - |
    Hi,

    I have been a research analyst at Larkin Policy Group for three years. Most of my day is spent in R, cleaning survey and transit ridership data, fitting regressions and writing short briefs for city officials who have no statistical background. I query our MySQL database for extracts, and last year I built a Shiny dashboard that five agencies now use. I have used Tableau on two projects.

    I studied economics at {college} and graduated with a B.A. Alongside my classes: {activity}. Samples of my code are at github.com/{handle}.

    Thanks for reading,
    {name}
    Providence, RI | 401-555-0175 | {email}
  - |
    {last_name}, {first_name}
    {email} / 605-555-0106 / Sioux Falls, SD

    WORK
    Inventory counter, Dakota Tally Services (2024-present)
    -- Travel to stores and scan every item on the shelves
    -- Recount sections when the totals do not match
    -- Upload the scanner at the end of each night; the office makes the reports

    Call center agent, Big Sioux Card Services (2023)
    -- Reset passwords and read out account balances

    SCHOOL
    {college}, started in computer science, changed to undeclared, 38 credits
    {activity}

    COMPUTERS
    Built my own PC. Basic Excel. Took a Java class once but remember little of it.
  - |
    {name}
    Atlanta, GA | {email} | 404-555-0154 | linkedin.com/in/{handle}

    Summary
    {first_name} is a supply chain analyst with eight years of experience. Her network study saved $5 million a year, and executives trust her to explain uncertainty in plain words.

    Peachtree Parcel, Lead Analyst, 2020-present
    ▸ Lowered volume forecast error from 14% to 5% with Python
    ▸ Moved reporting to Snowflake and dbt, with automated validation
    ▸ Built Power BI dashboards for 900 users
    ▸ Runs controlled experiments in twenty warehouses

    Tillman Consulting, Analyst, 2018-2020
    ▸ Advanced SQL and Excel cost models

    Education
    {college}, B.S. Industrial Engineering, highest honors
    {activity}
  - |
    {name}
    Phone: 509-555-0199
    Email: {email}
    Location: Yakima, WA

    Education
    {college} — B.S. in Mathematics, minor in computer science
    {activity}

    Experience
    Pricing Analyst — Naches Fruit Packers — two years
    Pull weekly sales from BigQuery with joins and window functions, and compare margins by customer and variety. Built a seasonal forecast in Python that purchasing now uses for cartons. Keep the sales team's Looker dashboards up to date and answer their one-off questions.

    Tutor — campus mathematics center — three semesters
    Explained probability and calculus to students from other majors.

    Tools
    SQL, pandas, statsmodels, Excel pivot tables, Git
  - |
    Resume of {name}
    Real estate agent
    Myrtle Beach, SC ~ 843-555-0128 ~ {email}

    Sandpiper Shores Realty, 2021 to today
    I help people buy and sell condominiums along the coast. I host open houses, arrange staging and photographs, negotiate offers and see each sale through inspection and closing. Most of my new clients come by referral, and I closed nineteen sales last year.

    Whitaker Vacation Rentals, 2019 to 2021
    I checked guests in and coordinated the cleaners.

    Licensed in South Carolina, with the Accredited Buyer's Representative designation.

    B.A. in Interior Design from {college}
    {activity}
  - |
    {name}
    Lubbock, TX
    806-555-0161
    {email}
    linkedin.com/in/{handle}

    ABOUT
    {first_name} is an office assistant who likes a tidy spreadsheet. He has no database or programming experience yet, but coworkers come to him with their Excel questions.

    EXPERIENCE
    Office Assistant, Caprock Irrigation Supply, 2024-present
    o Copies weekly sales totals into a template made by the accountant
    o Updates the customer address list
    o Made a bar chart for the annual staff meeting
    o Answers phones and files invoices

    EDUCATION
    B.B.A. in General Business, {college}

    ACTIVITIES
    {activity}
    Keeps score for a recreational softball league
  - |
    {last_name}, {first_name}
    New York, NY | 212-555-0185 | {email} | github.com/{handle}

    impact
    > uncovered $1.8M in yearly revenue leakage by auditing freight invoices in SQL
    > built the experiment platform used for 200 tests a year
    > shortened finance's monthly reporting from nine days to one
    > won the company's award for clearest presentation to leadership

    roles
    > staff data analyst, Orchard Street Commerce, 2022-now
    > data analyst, Bexley Shipping, 2019-2022

    stack
    > Snowflake, dbt, Airflow, Python, R, Tableau, Excel
    > regression, causal inference, time series forecasting

    education
    > {college}, B.S. applied mathematics, summa cum laude
    > {activity}
  - |
    {name}
    Columbia, MO, 573-555-0113, {email}

    I finished a six-week online data bootcamp last fall, where we covered SELECT statements, a little Python and one Tableau chart. My final project looked at which pizza toppings are most popular, using a file that the instructor provided. I have not used these skills at work yet. At present I drive a delivery van for Boone Trail Couriers, and before that I assembled furniture at Nordby Home.

    My bachelor's degree is in recreation management, from {college}. I also list this among my activities: {activity}.

    Remote work strongly preferred.
  - |
    {name}
    Financial Data Analyst
    {email}
    Omaha, Nebraska | 531-555-0143

    CORE COMPETENCIES
    Variance analysis | SQL | Power Query | Power BI | VBA

    PROFESSIONAL EXPERIENCE
    Elkhorn Savings Bank, 2021 to present
    1. Query loan and deposit tables in Oracle for monthly management reports.
    2. Replaced thirty spreadsheets with one refreshed dashboard for branch managers.
    3. Forecast deposit balances, usually within 3% of actual results.
    4. Validate data before regulatory filings and document each correction.

    EDUCATION
    Bachelor of Science in Finance, {college}, with two courses in econometrics

    AFFILIATIONS
    {activity}

    Currently taking an evening class in R.
  - |
    CV

    {name}
    Bangor, Maine
    207-555-0197
    {email}

    Carpentry
    Finish carpenter with Penobscot Woodwrights since 2020. Build and install stairs, cabinets and window trim in older houses. Match historic moldings, take site measurements and order lumber. Recently restored the porch of a lakeside inn, working alone for most of a summer.

    Boat shop helper at Gilchrist Marine, 2018 to 2020. Sanded, varnished and replaced planks.

    Tickets
    OSHA 10, EPA lead-safe renovator

    College
    {college}, B.A. in Art History
    {activity}

    Other
    Own truck and tools. Photographs of finished work and references from three builders are available.
  - |
    Product and operations analytics, six years

    Redfern Marketplace, Senior Analyst, 2022 to date
    – Defined the company's delivery metrics and modeled them in dbt and Snowflake
    – Showed through an A/B test that a planned fee would lose $4M, and stopped it
    – Built churn and capacity forecasts in Python and R
    – Mentor four analysts; brief the chief financial officer monthly

    Stanhope Rail, Data Analyst, 2020 to 2022
    – Tuned SQL and Tableau reports from minutes to seconds

    {college}: B.S. Data Science, first in the department
    {activity}

    {name}
    Chicago, IL / 773-555-0132 / {email}
    linkedin.com/in/{handle}
  - |
    {name}
    Huntsville, AL | 256-555-0190 | {email}

    Involvement
    {activity}

    Education
    B.S. in Psychology, {college}, GPA 2.9

    Research
    Volunteer in a memory laboratory for one semester. Scheduled participants, handed out questionnaires and typed the answers into SPSS. A graduate student ran the analysis, and I formatted one table for the poster.

    Employment
    Front desk, Monte Sano Climbing Gym, 2024-present. Check in members and print the daily attendance count.
    Camp counselor, Camp Whippoorwill, two summers.

    Skills
    Google Sheets, PowerPoint, averages and percentages, listening, staying organized

    References available on request from {name}.
  - |
    {last_name}, {first_name}
    Milwaukee, Wisconsin
    {email}
    262-555-0100

    Three years as a marketing data analyst at Kinnick Apparel, after two in its customer service department.

    Regular work: SQL in Redshift; weekly Tableau reports on orders and returns; significance tests for email experiments; cleaning vendor files with Python scripts.

    Best result: showed that one sizing chart caused a fifth of all returns. Correcting it saved about $90,000.

    Still learning: dbt and forecasting methods.

    Degree: B.A. in Geography with a statistics minor, {college}.
    Campus: {activity}.
    Certificate: Tableau Desktop Specialist.

    Can start with two weeks' notice.
