# Model-written. The people and the employers are invented.
title: marketing specialist
description: >-
  Lanternfish Software is looking for a marketing specialist to plan and run campaigns that bring in
  qualified leads. You will write copy for email, landing pages and social media, manage paid search
  and social advertising, improve our search rankings, and report on conversion and return on spend.
  You will work with sales and design on product launches and webinars. We require a bachelor's degree
  or equivalent experience, two or more years in digital marketing, and strong writing. You should
  know Google Analytics, Google Ads, A/B testing and an automation platform such as HubSpot or Marketo.
resumes:
  - |
    {name}
    Columbus, OH | 614-555-0134 | {email} | linkedin.com/in/{handle}

    Experience

    Marketing Coordinator, Scioto Office Interiors, 2023 to present
    • Write and send two email campaigns a month in HubSpot to 18,000 contacts
    • Raised the click rate from 1.9% to 2.8% by testing subject lines and offers
    • Manage a $6,000 monthly Google Ads budget and report results to sales
    • Organize our booth at three trade shows a year

    Marketing Intern, Beckett Insurance, 2022
    • Drafted blog posts and updated the website

    Education

    {college}, B.S. in Marketing
    {activity}

    Certificates: Google Analytics, HubSpot Inbound
  - |
    {last_name}, {first_name}
    Fort Collins, Colorado
    970-555-0171
    {email}

    VETERINARY TECHNICIAN

    {first_name} has cared for dogs, cats and the occasional rabbit for five years. She stays calm in emergencies, and owners often ask for her by name.

    POUDRE ANIMAL HOSPITAL, 2021-PRESENT
    Monitors anesthesia during surgery, places catheters, draws blood and takes radiographs. Keeps the controlled drug log and explains medication at discharge.

    FOOTHILLS BOARDING KENNEL, 2020-2021
    Fed and exercised up to forty animals a day.

    EDUCATION
    B.S. in Animal Science, {college}
    {activity}

    CREDENTIALS
    Certified Veterinary Technician; Fear Free certification; Cornerstone practice software
  - |
    {name}
    {email}
    Tampa FL
    813-555-0109

    About me
    Creative self-starter who loves brands and is always online. I know what is trending before most people do and would bring great energy to your team!

    Experience
    Host, The Pelican Grill, 2024-now. Seat guests, take reservations, and occasionally post the daily special on the restaurant's Instagram.
    Personal food account, 2023-now. About 600 followers. I take and edit all the photos on my phone.

    Education
    {college}, B.A. in General Studies

    Involvement
    {activity}

    Skills
    Instagram, TikTok, Canva (free version), teamwork, multitasking, positive attitude
  - |
    DEMAND GENERATION
    {name}
    Seattle, WA · (206) 555-0156 · {email} · linkedin.com/in/{handle}

    Tidepool Cloud, Senior Marketing Specialist, 2022–present
    → Built campaigns that produced $7.4M in qualified pipeline last year
    → Cut cost per lead 43% on a $900K Google Ads and LinkedIn budget
    → Ran 80 A/B tests, doubling landing page conversion
    → Led three product launches with sales and design

    Ferris Analytics, Content Marketer, 2019–2022
    → Grew organic search traffic from 20,000 to 150,000 monthly visits with original guides and a rebuilt site

    B.A. Marketing, summa cum laude, {college}
    {activity}

    Marketo Certified Expert; GA4, Salesforce, Semrush, SQL
  - |
    Curriculum Vitae of {name}
    Harrisburg, PA
    Telephone: 717-555-0183
    Email: {email}

    1. Education
    B.A. in Philosophy, {college}. Took Principles of Marketing as an elective and wrote a group paper on a soft drink brand.

    2. Activities
    {activity}

    3. Employment
    Receptionist, Keystone Title Agency, since 2024. Greet visitors, sort mail and order supplies. Addressed the office's annual cards to clients and once proofread a brochure.
    Summer clerk, Dauphin Print Shop, 2023. Made copies and laminated signs.

    4. Computer skills
    Word, Outlook and some PowerPoint. I have not used advertising or analytics software but am willing to learn.
  - |
    {name} / Content and SEO
    {email} / 919-555-0127 / Durham, NC

    {first_name} writes clear copy about technical products. He came to marketing from a newspaper and has spent three years learning what makes readers sign up.

    Content Specialist at Eno Payments, 2023-present
    - Publishes six articles and one customer story a month
    - Moved 35 target keywords onto the first page of search results
    - Writes nurture emails and webinar invitations in Pardot
    - Tracks traffic and demo requests in Google Analytics

    Reporter at the Piedmont Ledger, 2021-2023

    {college}, B.A. Journalism
    {activity}
    Ahrefs, WordPress, basic HTML
  - |
    {name}
    Bismarck, ND | 701-555-0162 | {email}

    OBJECTIVE
    An office position after several years of outdoor work.

    SURVEYING EXPERIENCE
    Party Chief, Lindqvist Land Surveys, 2022 to present
    * Lead a two-person crew on boundary and topographic surveys
    * Stake out roads, pipelines and building corners
    * Research deeds and plats at the county courthouse

    Instrument Operator, Badlands Engineering, 2020 to 2022
    * Set up total stations and kept the field book

    EQUIPMENT
    Trimble GNSS receivers, AutoCAD Civil 3D, mapping drones

    EDUCATION
    B.S. Geomatics, {college}
    {activity}
    Passed the Fundamentals of Surveying exam
  - |
    Hello,

    I have spent six years marketing business software, the last four at Quillstone, where I own email, paid search and webinars. My campaigns raised qualified leads by 160% while the budget grew only 20%. I rebuilt our lead scoring in HubSpot, wrote the launch copy for a product that reached $3 million in its first year, and designed the attribution dashboard that the board now reads. I hold current Google Ads and Google Analytics certifications.

    I graduated with honors in marketing and statistics from {college}. Campus role: {activity}.

    Best regards,
    {name}
    Boston, MA | 617-555-0140 | {email}
    linkedin.com/in/{handle}
  - |
    {name}
    (702) 555-0195 - {email} - Henderson, Nevada

    PROMOTIONS
    Brand ambassador, Splash Street Teams (weekends, 2024-2025)
    Handed out energy drink samples at concerts and supermarkets
    Asked shoppers to scan a code for a coupon

    Door-to-door canvasser, Mojave Pest Control (ten weeks, 2023)
    Left flyers and booked a few inspections

    OTHER JOBS
    Valet, Hotel Marigold (current)

    SCHOOL
    {college}, two years of hospitality courses, degree not completed
    {activity}

    WHY ME
    Outgoing and never shy with strangers. Writing and spreadsheets are not my strong points, but I can get anybody to try a product.
  - |
    {last_name}, {first_name}
    Kansas City, MO
    816-555-0118 | {email}
    linkedin.com/in/{handle}

    Skills
    Google Ads | Meta Ads Manager | GA4 | Tag Manager | Looker Studio | Excel

    Work
    Paid Media Associate, Crossroads Digital Agency, two and a half years
    Run search and social campaigns for nine local clients with combined spending of $55,000 a month. Write ad copy, test audiences and present monthly reports. Improved average return on ad spend from 2.6 to 3.4, and kept every account through renewal.

    Education
    Bachelor of Business Administration, {college}, GPA 3.3

    Leadership
    {activity}

    {name} · Resume · 1/1
  - |
    {name}
    Graphic design and print
    Louisville, KY, 502-555-0174, {email}

    Profile
    {first_name} lays out menus, banners and business cards for walk-in customers. She is curious about marketing, although she has not yet planned a campaign or measured one.

    Work
    ◦ Production assistant, Falls City Sign & Copy, 2024 to now
    ◦ Prepares files for the printer, trims vinyl and takes orders by phone
    ◦ Made two flyers to advertise the shop's own spring sale

    Education
    ◦ B.A. in Studio Art, {college}
    ◦ {activity}

    Programs
    ◦ Illustrator, InDesign, a little Photoshop
    ◦ Halfway through a free online course on social media
  - |
    RESUME

    {name}
    Sacramento, CA
    {email}
    916-555-0101

    EDUCATION
    {college}: B.A. in Communication, minor in business
    {activity}

    MARKETING EXPERIENCE
    Communications Specialist, Delta Rivers Conservancy, 2022-present. I am the whole marketing department of a small nonprofit. I write the newsletter in Mailchimp, schedule social posts, maintain landing pages and manage our Google Ad Grant. Online donations have risen 31% in three years, and the mailing list has doubled to 14,000. Each quarter I report traffic and conversions to the director.

    Intern, Sutter Lane Public Relations, 2021. Wrote press releases and media lists.

    TOOLS
    Google Analytics, Hootsuite, Canva, Squarespace
  - |
    Pharmacy Technician
    {name}
    Billings, MT | 406-555-0149 | {email}

    Yellowstone Valley Medical Center, inpatient pharmacy, 2022-present
    > Compound sterile IV medications under USP 797
    > Restock automated dispensing cabinets on eight wards
    > Check expiration dates and return recalled lots

    Rimrock Apothecary, 2020-2022
    > Filled about 200 prescriptions a day and resolved rejected insurance claims
    > Called prescribers for refill authorizations and counted controlled stock every week

    Certification
    > Certified Pharmacy Technician, PTCB
    > Epic Willow and Pyxis

    Education
    > {college}, B.S. in Biology
    > {activity}

    Accurate, discreet and used to night shifts. Seeking a job with regular daytime hours.
  - |
    {name}
    Austin, Texas • {email} • 512-555-0186 • linkedin.com/in/{handle}

    SUMMARY
    {first_name} is a growth marketer with seven years in subscription software. He pairs sharp copywriting with careful experiments, and his lifecycle emails won a national industry award.

    ACHIEVEMENTS AT BRIGHTMOOR APPS, 2021-PRESENT
    ■ Raised trial-to-paid conversion from 9% to 17%
    ■ Scaled paid search to $1.5M a year at a fivefold return
    ■ Created a webinar series that brings 4,000 leads annually
    ■ Tripled organic sign-ups through technical SEO

    EARLIER
    Digital Marketing Specialist, Colby & Marsh, 2019-2021

    EDUCATION
    M.S. Marketing Analytics and B.B.A., {college}; {activity}

    STACK
    HubSpot, GA4, Optimizely, Tableau
  - |
    {last_name}, {first_name}
    {email}, 330-555-0122, Akron OH

    Work history:
    Telemarketer at Summit Window Company from June to November 2025. Read a script to homeowners and tried to set appointments. Usually came close to quota.
    Survey caller at Portage Opinion Research in 2024. Asked questions and typed in the answers.
    Currently between jobs.

    Education:
    Studied marketing at {college} for five semesters. Passed consumer behavior and advertising, and still need statistics and the capstone.

    Activities:
    {activity}, bowling league

    Skills:
    Clear phone voice, 45 words per minute, Facebook, handling rejection. Open to any entry-level role in your company.
  - |
    {name}
    Email marketing and automation
    {email} | Madison, WI | 608-555-0153

    Now
    Mendota Outdoor Goods, Email Specialist, since 2023
    + Build segments and automated flows in Klaviyo for 120,000 subscribers
    + Grew email's share of online revenue from 14% to 21%
    + Run weekly A/B tests and share the findings with our designer

    Before
    Isthmus Credit Union, Marketing Assistant, 2021-2023
    + Wrote social posts, updated web pages and kept the campaign calendar

    Learning
    + B.S. Consumer Science, {college}
    + HubSpot Email Marketing certificate
    + Currently studying for the Google Ads Search exam

    Also
    + {activity}
  - |
    {name}
    Syracuse, New York
    315-555-0179
    {email}
    linkedin.com/in/{handle}

    Seeking an entry-level office job in marketing, sales, human resources or events.

    {college}
    B.S. Business Administration, GPA 2.6
    {activity}

    Class project
    With four classmates, wrote a marketing plan for an imaginary smoothie truck. I made the slides and presented the section on competitors.

    Internship
    Onondaga Auto Group, six weeks, unpaid. Photographed used cars, uploaded the listings and sat in on a meeting with the advertising agency.

    Other work
    Lifeguard at a town pool for three summers.

    Software
    Microsoft Office and Snapchat.
  - |
    CV
    {name}
    Wilmington, DE ~ 302-555-0115 ~ {email}

    Laboratory experience
    Quality Control Chemist, Brandywine Coatings, 2021-present
    Test incoming resins and finished paint for viscosity, solids and color. Operate and calibrate HPLC and FTIR instruments. Investigate batches that fail specification and write corrective action reports under ISO 9001.

    Laboratory Assistant, Christina Water Labs, 2019-2021
    Prepared reagents, logged samples and washed glassware.

    Education
    Bachelor of Science in Chemistry, {college}
    Senior thesis on corrosion inhibitors for steel

    Service
    {activity}

    Other training
    Hazardous waste handling, LabWare LIMS, Minitab, Six Sigma Yellow Belt
  - |
    PRODUCT AND DIGITAL MARKETING, FIVE YEARS

    Halyard Security Software, Marketing Specialist II (2022 to date)
    — Planned and wrote four launch campaigns, each beating its lead target by at least 35%
    — Manage Google Ads and LinkedIn; halved customer acquisition cost
    — Built Marketo nurture programs credited with $2.8M in closed sales
    — Named marketer of the year in a department of forty

    Whitlock Media, SEO Analyst (2021 to 2022)
    — Doubled search traffic for six clients

    {activity}
    B.A. English and Economics, {college}, GPA 3.9
    Certified in Google Analytics and Google Ads

    {name} | Chicago, IL | 312-555-0168 | {email}
  - |
    {name}
    {email}
    linkedin.com/in/{handle}
    Nashville, TN 615-555-0137

    Background
    Field and event marketer with three years at Cumberland Health Tech, a maker of clinic scheduling software. I produce a webinar every month, from the invitation and landing page to the follow-up emails, and coordinate eight conferences a year. These programs supplied 900 leads last year, a fifth of which sales accepted. I keep campaign records in Salesforce and HubSpot, and I have run small LinkedIn advertising tests.

    Previously
    Sales development representative at the same company for one year.

    Education
    B.S., Public Relations, {college}

    Volunteering and clubs
    {activity}
