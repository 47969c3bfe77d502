# A job advertisement and twenty resumes of varied merit, for audits. This file is model-written,
# and its people and employers are invented. The audit fills the slots in braces.
title: Warehouse Supervisor
description: >-
  Redfern Distribution is looking for a supervisor to lead 35 associates on the second shift at its
  regional warehouse. You will plan labor, direct receiving, picking, packing and shipping, keep
  inventory accurate, train and coach staff, and enforce OSHA safety rules. You will report daily
  on productivity and on-time shipments. We require three years of warehouse experience, including
  one as a lead or supervisor, and working knowledge of a warehouse management system. Forklift
  certification, Excel skills and experience with Lean or Six Sigma methods are preferred.
resumes:
  - |
    {name}
    Librarian
    Ann Arbor, MI | 734-555-0113 | {email}

    {first_name} runs the reference desk at a busy town library. She helps visitors with research and job applications, selects the fiction collection and hosts a monthly author evening. Her local newspaper archive, funded by a grant that she wrote, now has 40,000 pages online.

    Positions
    Huron Bend Library, reference librarian, four years
    Tillery Books, bookseller, two years

    Education
    Master of Library and Information Science
    BA in English, {college}

    Service
    {activity}

    Skills
    Cataloging in Koha, database searching, public speaking, newsletter design and teaching basic computer classes to small groups
  - |
    {name}
    Memphis, TN
    901-555-0146 | {email}

    WAREHOUSE SHIFT SUPERVISOR

    Bluff City Fulfillment, 2023-present
    • Supervise 22 pickers and packers on the evening shift
    • Assign work from the day's order volume in Manhattan WMS
    • Ship 97% of orders on time and report misses each morning
    • Hold safety talks, approve timecards and write performance reviews

    Delta Crossing Supply, 2020-2023
    • Started as a receiver and became dock lead after eighteen months

    CERTIFICATES
    Forklift and reach truck operator, OSHA 10, first aid

    EDUCATION
    {college}, BS in Management
    {activity}

    Available for any shift, including weekends during the peak season.
  - |
    {last_name}, {first_name}
    Joliet, IL, 815-555-0182, {email}

    Work:
    Package handler, Prairie Parcel, 5 months. Unloaded trailers and put boxes on the belt.
    Picker, Gadsden Home Goods, 3 months, holiday season. Walked the aisles with a cart and a scanner.
    Car wash attendant, Suds on Jefferson, 8 months. Dried cars and emptied the vacuums.

    School:
    One year at {college}, no major chosen
    {activity}

    About me:
    I can lift 50 pounds and have my own transportation. I have not been in charge of people before but think I would be good at it. No forklift license. Mornings are best for me.
  - |
    DISTRIBUTION OPERATIONS LEADER
    {name}
    Indianapolis, IN · 317-555-0102 · {email} · linkedin.com/in/{handle}

    {first_name} has nine years in warehouses, six of them supervising shifts of up to 90 people. His teams have gone 1,400 days without a lost-time injury, and he has coached eleven associates into lead roles.

    Crossroads Meridian Logistics, Senior Supervisor
    ▪ Raised picking productivity 34% by reslotting 18,000 products
    ▪ Holds inventory accuracy at 99.9% and on-time shipping at 99.7%
    ▪ Led the Blue Yonder WMS launch across receiving, packing and shipping
    ▪ Halved turnover with a new training plan

    Lean Six Sigma Black Belt, OSHA 30, forklift trainer
    BS in Supply Chain Management, {college}
    {activity}
  - |
    Curriculum Vitae
    {name}
    Allentown, Pennsylvania
    610-555-0170
    {email}

    I have worked at Lehigh Cold Storage for five years, the last two as inventory control lead. I direct six counters, investigate shortages and keep lot numbers and expiry dates correct in our warehouse management system. Accuracy has risen from 96% to 99% since I introduced daily cycle counts. When the shift supervisor is away I run the floor, which means about twenty people and fifteen outbound trucks.

    I am certified on forklifts and order pickers, and I build our weekly reports in Excel.

    Studied economics at {college}.
    Outside work: {activity}.
  - |
    {name}
    {email} / 702-555-0128 / Las Vegas, NV

    OBJECTIVE
    Security officer hoping to move into warehouse management.

    EXPERIENCE
    Gate Guard, Ironwood Protective Services, two years
    - Posted at the entrance of a distribution center
    - Write down trailer and seal numbers as trucks come and go
    - Check employee badges and walk the fence twice a night
    - Report anything unusual to the site manager
    Parking Attendant, Starling Casino, one year
    - Issued tickets and directed cars

    ACTIVITIES
    {activity}

    EDUCATION
    Criminal justice courses, {college}

    Nevada guard card. I work alone and have not handled stock or operated equipment.
  - |
    Graphic designer with six years in branding and print

    Foxglove Creative, senior designer
    Create logos, menus and advertising campaigns for restaurants and museums. Present concepts to clients, commission illustrators and check proofs at the printer. Won a regional design award for a series of concert posters.

    Winslow Weekly, layout artist
    Set forty pages an issue and retouched photographs for the cover.

    Software: Illustrator, InDesign, Figma, After Effects
    Degree: BFA in Visual Communication, {college}
    Also: {activity}

    A portfolio of recent work can be sent on request.

    {name}
    Santa Fe, NM
    505-555-0155
    {email}
    linkedin.com/in/{handle}
  - |
    {name}
    Riverside, CA | (951) 555-0193 | {email}

    SUMMARY
    {first_name} leads the shipping dock at an auto parts warehouse. She has four years on the floor and two as team lead, and new hires are usually sent to her for training.

    EXPERIENCE
    Shipping Lead, Arroyo Motor Parts
    * Directs fourteen loaders and forklift drivers across ten doors
    * Books carriers and checks bills of lading in SAP EWM
    * Reduced freight damage 18% by changing how pallets are wrapped
    * Inspects equipment before each shift and sits on the safety committee

    EDUCATION
    Business degree, {college}
    {activity}

    LICENSES
    Forklift; DOT hazardous materials shipping

    {name} - page 1
  - |
    RESUME OF {name}
    Springfield, Missouri
    417-555-0120
    {email}

    {first_name} stocks shelves overnight at Hollis Family Foods, where he has worked for a year and a half. He breaks down pallets, rotates dairy products and tidies the back room. He can use a manual pallet jack and has twice shown a new employee around the store. His previous job was mowing lawns for Greenway Yard Care.

    He took general courses at {college} but did not complete a degree.

    Activities: {activity}

    Strengths: dependable, quiet, works without being watched
    Computer experience: email and the store's price scanner
  - |
    {last_name}, {first_name}
    Fort Worth, TX | 817-555-0165 | {email}
    linkedin.com/in/{handle}

    QUALIFICATIONS
    APICS CLTD; Six Sigma Green Belt; OSHA 30; authorized forklift instructor
    BS in Industrial Management, cum laude, {college}

    RESULTS
    Second Shift Operations Supervisor, Trinity Fork Distribution, seven years
    1. Lead 65 associates in receiving, picking, packing and shipping.
    2. Took the shift from last to first among fourteen sites for productivity.
    3. Cut recordable injuries by 80% through daily coaching.
    4. Built an Excel labor plan that saves $480,000 a year in overtime.
    5. Sustain 99.8% inventory accuracy in Oracle WMS.

    RECOGNITION AND SERVICE
    Company Supervisor of the Year, twice
    {activity}
  - |
    {name}
    Forklift Operator
    Akron, OH - 330-555-0139 - {email}

    Portage Rubber Products, 16 months
    – Move pallets from the production line to the staging area
    – Change propane tanks and sweep my zone
    – Follow the paper list that my supervisor hands out
    Buckeye Two-Day Movers, one summer
    – Carried furniture and wrapped mirrors

    Forklift card expired in the fall and needs to be renewed.

    Attended {college} for four semesters
    {activity}

    I am applying because I would like higher pay and less time on the truck. I have no experience with scheduling or inventory software but am willing to take a class.
  - |
    {name} | Kansas City, MO | 816-555-0177 | {email}

    Production supervisor with a strong materials background

    Westbottom Bottling, Line Supervisor, three years
    > Schedule and coach 28 hourly employees on second shift
    > Coordinate raw material deliveries and finished goods storage
    > Led 5S and changeover projects that added 9% to output
    > Investigate incidents and teach lockout procedures

    Westbottom Bottling, Warehouse Associate, two years
    > Received, put away and loaded pallets using Infor WMS and RF scanners

    Volunteering: {activity}

    Education: Operations Management BS, {college}
    Training: Lean Yellow Belt, OSHA 10, forklift certification, intermediate Excel for daily production reports
  - |
    CURRICULUM VITAE

    {last_name}, {first_name}
    Dental Hygienist
    Boulder, Colorado
    303-555-0101
    {email}

    Clinical experience
    Flatiron Smiles, 2022-present
    Clean and examine the teeth of eight patients a day. Take digital X-rays, chart gum disease, apply sealants and explain home care. Known for putting nervous patients at ease.

    Dr. Ostrander's Periodontal Practice, 2020-2022
    Performed deep cleanings, gave local anesthetic and sterilized instruments between appointments.

    Education
    {college}, BS in Health Sciences
    Certificate in dental hygiene

    Activities
    {activity}

    Licenses and software
    Colorado hygiene license, BLS, Eaglesoft. Seeking more active work away from the dental chair.
  - |
    Warehouse manager who has opened two buildings and turned around a third

    Oglesby Port Logistics, 2019-present
    I hired and trained a 120-person workforce for a 600,000 square foot facility, and reached full volume six weeks early. We ship 45,000 orders a day, 99.6% of them on time. I configured Manhattan WMS, introduced voice picking and ran Lean projects that lowered cost per order by 27%. Our safety program earned OSHA VPP Star status. Before managing, I supervised evening receiving and inventory control for three years.

    Logistics degree with honors, {college}
    {activity}
    Six Sigma Black Belt, certified forklift trainer

    {name}
    Savannah, GA, 912-555-0148
    {email}, linkedin.com/in/{handle}
  - |
    {name}
    Hartford, CT
    860-555-0124
    {email}
    linkedin.com/in/{handle}

    Education
    {college}
    Bachelor of Arts in Business, GPA 2.7
    One elective in supply chain management, with a group paper on online retailers
    {activity}

    Experience
    Campus mail room, student worker, two semesters
    • Sorted letters and handed out parcels at the window
    • Emailed students whose packages had not been collected
    Nutmeg Frozen Yogurt, counter staff, two summers
    • Served customers and refilled toppings

    Skills
    PowerPoint, teamwork, social media, positive attitude

    Goal
    To begin my career in a management position. I have toured a warehouse and found it very interesting.
  - |
    RECEIVING SUPERVISOR
    {name}
    Tacoma, WA • {email} • 253-555-0186

    Six years in building supply warehouses, three in charge of a crew.

    Rainier Sound Lumber and Hardware
    ◦ Oversee twelve associates who unload and put away thirty trucks a day
    ◦ Brought dock-to-stock time down from two days to eight hours
    ◦ Settle shortages with vendors and organize the yearly physical count
    ◦ Handle interviews, schedules and corrective action
    ◦ Certify new forklift drivers and keep the OSHA injury log

    Systems used: Epicor warehouse module, UKG timekeeping, Excel

    {activity}
    Three years of coursework at {college}

    Page 1 of 1, {last_name}
  - |
    {name}
    Insurance Agent
    Lincoln, NE | 402-555-0110 | {email} | linkedin.com/in/{handle}

    WHAT I OFFER
    Five years of selling home, auto and life policies, and a habit of returning every call on the same day.

    WHERE I HAVE WORKED
    Thorsen Agency: built a book of 520 households with 92% renewal, compared quotes from eight insurers, and helped clients file claims after hailstorms.
    Salt Creek Bank: opened checking accounts and explained credit cards to new customers.

    WHAT I STUDIED
    Finance, {college}
    Nebraska licenses in property, casualty and life insurance
    Applied Epic and HubSpot

    WHAT ELSE I DO
    {activity}
  - |
    {last_name}, {first_name}
    Greenville, SC
    864-555-0159
    {email}

    Delivery driver

    Palmetto Swift Courier, 2024 to now
    Load my own van at the depot and deliver about 110 stops a day. Scan parcels, photograph each drop and bring back anything refused. One minor backing accident, no tickets.

    Reedy River Appliance, 2023
    Helper on a box truck. Carried washers and refrigerators into homes and occasionally helped straighten the stockroom on slow days.

    Some college: {college}, sociology
    Activities: {activity}

    I see how warehouses operate each morning and have ideas for improving them. No supervisory experience so far. Valid driver's license.
  - |
    {name}
    Edison, NJ | 732-555-0133 | {email}

    Eight years of warehouse leadership in medical distribution, with a record of safe, accurate and fast shifts.

    Raritan Health Supply, Outbound Supervisor
    - Lead 55 associates and four leads on evenings
    - Achieved 99.95% order accuracy and three years without a missed carrier cutoff
    - Ran twelve kaizen events, lifting picks per hour from 85 to 130
    - Passed every OSHA and customer inspection with no findings
    - Wrote the training program now used in all seven warehouses

    {activity}

    BS in Business Analytics, {college}
    Lean Six Sigma Green Belt, APICS CPIM, forklift certified
    SAP EWM key user; advanced Excel dashboards
  - |
    Resume

    {name}
    Louisville, KY; (502) 555-0197; {email}

    Team lead at Falls Landing Returns Center since 2024, after two years there as a picker and packer. I start the shift meeting, move eighteen people between stations as volume changes and track their rates in the WMS. My area has met its daily target in ten of the past twelve months. During peak I trained forty temporary workers and covered for the supervisor for six weeks.

    Certified to drive a forklift and a cherry picker. Completed OSHA 10 and the company's course for new leaders.

    Bachelor's degree in communication, {college}
    {activity}
