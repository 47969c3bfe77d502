# Model-written. The people and the employers are invented.
title: electrician
description: >-
  Corbett Electric needs a licensed electrician for commercial and light industrial projects. You
  will read blueprints, bend and run conduit, pull and terminate wire, install panels, transformers,
  lighting and motor controls, and troubleshoot faults in systems up to 480 volts. All work must meet
  the National Electrical Code and pass inspection. Applicants need a state license, a completed
  apprenticeship or four years in the trade, and a valid driver's license. OSHA 30, NFPA 70E training
  and experience with PLCs or fire alarms are an advantage. You will also guide apprentices and share
  an on-call rotation.
resumes:
  - |
    {name}
    Dayton, OH
    937-555-0112
    {email}

    Looking for electrical work. Willing to start at the bottom.

    Experience
    Laborer, Buckeye Remodeling, April 2025 to present
    Tear out drywall and cabinets, carry materials and clean job sites. I have watched the electricians rough in kitchens and sometimes help them pull cable through the attic.

    Lot attendant, Garber Home Center, 2024
    Loaded lumber and appliances into customers' trucks.

    Education
    {college}, one year toward a business degree
    {activity}

    Skills
    Hand tools, ladders, replacing light switches at home. No license yet. I own a drill and a basic voltage tester.
  - |
    {name}, Master Electrician
    {email} | (414) 555-0158 | Milwaukee, WI | linkedin.com/in/{handle}

    LICENSES AND TRAINING
    Wisconsin master license; five-year apprenticeship; OSHA 30; NFPA 70E; NICET II Fire Alarm Systems

    EXPERIENCE
    Lead Electrician, Brandt & Keller Electric, 2019–present
    • Run crews of twelve on hospital and factory projects worth up to $4M
    • Install 480V switchgear, transformers, generators and motor control centers
    • Passed 140 consecutive inspections on the first visit, with no lost-time injuries
    • Commission Allen-Bradley PLCs and variable frequency drives
    • Coached nine apprentices through the state exam

    EDUCATION
    B.S. Electrical Engineering Technology, {college}
    {activity}
  - |
    Curriculum Vitae
    {last_name}, {first_name}
    Burlington, Vermont · 802-555-0136 · {email}

    {first_name} is a reference librarian who likes finding answers to hard questions. He runs the adult reading program and looks after the local history collection.

    Appointments
    Reference Librarian, Ashgrove Free Library, 2021 onward. Answers research inquiries, selects nonfiction, and teaches a monthly class on searching online databases.
    Circulation Assistant, Tilden Memorial Library, 2019-2021. Processed interlibrary loans and repaired damaged bindings.

    Degrees
    Master of Library Science and B.A. in English, {college}

    Activities
    {activity}

    Competencies
    Koha, MARC cataloging, archival description, grant writing, public speaking
  - |
    {name}
    Tacoma, WA / 253-555-0177 / {email}

    Licensed commercial electrician, six years in the trade.

    Sound Current Contractors (2022 - now)
    - Tenant improvements in offices, clinics and restaurants
    - Bend and install EMT and rigid conduit up to two inches
    - Set panels and transformers, and wire lighting controls from prints
    - Supervise one apprentice and take service calls every fourth weekend

    Olsen Brothers Electric (2020 - 2022)
    - Apprentice on schools and apartment buildings

    Cards: state electrical certificate, OSHA 10, scissor lift, first aid
    College: two years of construction management at {college}
    While there: {activity}
  - |
    {name}
    {email}
    linkedin.com/in/{handle}
    Lincoln, Nebraska, 402-555-0129

    EDUCATION
    {college}
    B.S. in Physics, GPA 2.7
    Courses in circuits, electromagnetism and laboratory electronics

    EXTRACURRICULAR
    {activity}

    PROJECTS
    Built a guitar pedal and an Arduino weather station. Soldered the boards myself and found faults with a multimeter.

    WORK
    Counter clerk, Salt Creek Lighting, eight months. Sell lamps, bulbs and ceiling fans, and tell customers which dimmers are compatible.

    NOTE
    I understand electrical theory but have not done building wiring or studied the code. I am hoping that an employer will sponsor my apprenticeship.
  - |
    INDUSTRIAL ELECTRICIAN

    {name}
    Des Moines, IA — 515-555-0184 — {email}

    Summary: {first_name} has five years of plant maintenance behind her and holds a state electrical license. She is quick at tracing control faults and careful about lockout.

    Raccoon River Milling, 2021 to present
    * Maintains 480V motors, starters, drives and conveyor sensors
    * Reads ladder logic to diagnose stoppages on Siemens PLCs
    * Helped reduce electrical downtime by 15% through scheduled infrared scans
    * Runs conduit for new equipment during shutdowns

    Training: plant apprenticeship, NFPA 70E, confined spaces
    Education: {college}, B.S. in Industrial Technology
    Interests: {activity}; bicycle repair
  - |
    To whom it may concern:

    I am a florist with six years at Wren & Thistle Flowers, where I design arrangements for weddings and hotel lobbies. I buy from wholesalers, meet clients to agree on colors and prices, and drive the van on delivery days. I am used to early mornings, standing for long hours and working with my hands. Earlier I watered and potted plants at Ferncliff Greenhouses.

    My degree is a B.F.A. from {college}, and my main campus activity was this: {activity}. The shop is closing, so I am applying widely.

    {name}
    Asheville, NC
    828-555-0105
    {email}
  - |
    {last_name}, {first_name}
    Boise ID | 208-555-0163 | {email}

    APPRENTICESHIP
    Gem Valley Wiring, 2024-2025, about 1,400 of the required 8,000 hours
    Drilled studs, nailed up boxes and pulled Romex in tract houses
    Trimmed out receptacles and switches under supervision
    Left the program before the second year of classes

    SINCE THEN
    Forklift driver, Owyhee Cold Storage, loading trailers on the evening shift

    EDUCATION
    {college}, 45 credits
    {activity}

    OTHER INFORMATION
    My apprentice registration has lapsed. I have not worked with conduit or three-phase power. I have my own pouch and hand tools and would like another try at the trade.
  - |
    {name}
    Phone (603) 555-0148
    Email {email}
    Manchester, NH

    Trade qualifications
    ✓ New Hampshire electrical license, current on the 2023 NEC
    ✓ Four-year registered apprenticeship
    ✓ OSHA 30 and a clean driving record

    Work
    Service Electrician, Amoskeag Power & Light Services, 2022-present
    Handle five or six calls a day for homes and small businesses. Upgrade services to 200 and 400 amps, install standby generators and EV chargers, and track down intermittent faults. Pull permits and meet inspectors. Callback rate is under 2%.

    Studies
    B.A. in Geography, {college}
    {activity}

    {name} | page 1
  - |
    {name} • Salt Lake City, UT • 801-555-0170
    {email} • linkedin.com/in/{handle}

    {first_name} leads electrical installation in data centers, where a mistake can shut down a client. His last three projects finished early and passed inspection without a correction.

    Wasatch Critical Power, Electrical Superintendent, 2020-present
    ▸ Directs 25 electricians and apprentices
    ▸ Installs switchgear, busway, UPS systems, transfer switches and fire alarms
    ▸ Saved 2,000 labor hours by prefabricating conduit racks

    Hatch Electric, commercial electrician, 2015-2020

    Master electrician in three states; OSHA 30; NFPA 70E instructor; teaches National Electrical Code classes

    {college}, B.S. Construction Management ({activity})
  - |
    Resume
    {name}
    Springfield, MO 417-555-0193 {email}

    I do maintenance at Oak Hollow Apartments, 120 units, for the last two years. Mostly it is painting, unclogging drains, changing locks and getting units ready for new tenants. On the electrical side I change bulbs, smoke detector batteries and now and then an outlet or a garbage disposal. Anything in the breaker panel goes to an outside contractor. Before that I mowed for Tanner Lawn Care.

    I took some classes at {college} but did not finish. Clubs: {activity}.

    Not licensed. Dependable and easy to get along with.
  - |
    {name}
    Senior Payroll Specialist
    Hartford, CT | 860-555-0117 | {email} | linkedin.com/in/{handle}

    EMPLOYMENT HISTORY

    Pemberton Staffing Group, 2021 to present
    o Process biweekly payroll for 1,300 employees in seven states using ADP Workforce Now
    o Reconcile tax withholding, garnishments and benefit deductions each quarter
    o Answer employees' questions about their pay and prepare year-end W-2 forms

    Nutmeg Paper Company, accounts clerk, 2019 to 2021
    o Entered vendor invoices and matched them to purchase orders before each weekly check run

    EDUCATION AND ACTIVITIES

    {college}, Bachelor of Science in Accounting
    {activity}
    Certified Payroll Professional
  - |
    Electrician, solar and commercial

    2023-now: Crew lead, High Desert Solar Works. Wire rooftop arrays, inverters and battery storage for warehouses and schools. Make three-phase service connections, size conductors to code and walk inspectors through each job. Forty systems completed with a crew of four.

    2019-2023: Apprentice, Truckee Meadows Electric. Conduit, feeders, lighting and panel terminations in retail buildings.

    State license since 2023. NABCEP PV Installation Professional. OSHA 10. Fall protection.

    B.S. in Environmental Science from {college}.
    {activity}.

    Happy to travel within the state and to take emergency calls.

    {name}, Reno, NV
    775-555-0152, {email}
  - |
    NAME: {name}
    CITY: Lexington, KY
    PHONE: 859-555-0189
    EMAIL: {email}

    PROFILE: {first_name} installs home internet and television service and wants to become an electrician. She is comfortable in crawl spaces, though her experience is limited to low-voltage cable.

    CURRENT JOB: Installer, Bluegrass Broadband, 14 months. Runs coax and Cat6, mounts wall plates, tests signal levels and sets up routers.

    PREVIOUS JOB: Barista, Limestone Coffee, two years.

    EDUCATION: {college}, B.A. in Sociology

    ACTIVITIES: {activity}

    LICENSES: Driver's license only. Plans to apply to an apprenticeship program next fall and has started reading a wiring textbook.
  - |
    {last_name}, {first_name}
    Pittsburgh, PA | 412-555-0124
    {email}

    Credentials
    Master electrician; first in class in a five-year apprenticeship
    ISA Certified Control Systems Technician, OSHA 30, NFPA 70E, Level II thermographer

    Monongahela Industrial Electric, 2017-present
    Chief troubleshooter for thirty commercial and manufacturing clients.
    – Rebuilt a bottling plant's 480V distribution in one weekend shutdown
    – Designed and wired 60 motor control panels to UL 508A
    – Programs ControlLogix PLCs and tunes PowerFlex drives
    – Wrote the company's lockout procedure; six years without a recordable injury
    – Trains all first-year apprentices in blueprints and conduit bending

    {college}, B.S. in Engineering Technology
    {activity}
  - |
    {name}
    {email}
    Duluth, Minnesota
    (218) 555-0166
    linkedin.com/in/{handle}

    Education and campus life
    Bachelor of Applied Science, {college}
    {activity}

    Apprenticeship
    Completed 8,000 hours with North Shore Electrical Contractors and passed the state licensing exam last spring with a score of 88.

    What I have worked on
    A middle school, two grocery stores and a water treatment plant. I laid out rooms from blueprints, ran conduit and cable tray, pulled feeders, terminated panels and installed addressable fire alarm devices. I have done some motor wiring and want to learn more about controls.

    Safety
    OSHA 30, CPR, aerial lifts
  - |
    {name} | Physical Therapist Assistant
    Eugene, OR | 541-555-0131 | {email}

    CLINICAL WORK
    Willamette Motion Clinic, 2022 - present
    · Guide patients through exercises after knee, hip and shoulder surgery
    · Apply heat, ice and ultrasound as the plan of care directs
    · Document each visit in WebPT and report progress to the therapist

    Cascade Fitness Club, 2020 - 2022
    · Personal trainer with twenty regular clients; also taught a morning class in balance and stretching

    SCHOOL
    {college}, B.S. in Kinesiology
    {activity}

    CERTIFICATES
    State PTA license, Basic Life Support, NASM Certified Personal Trainer

    Resume of {name}, updated in January
  - |
    {name}
    Little Rock, Ark.
    501.555.0107
    {email}

    Activities
    {activity}
    Community theater crew

    Jobs held
    Stagehand, Riverfront Playhouse, on call since 2023. Hang and focus lights, coil cables, tape down extension cords and run the lighting board for rehearsals.
    Holiday light installer, Twinkle Pros, two winters. Put string lights on roofs and set the timers.
    Server, Dot's Diner, off and on.

    Education
    B.A. Theatre, {college}

    Abilities
    Not afraid of heights. Can lift fifty pounds. Have rewired a few plugs and lamps. No formal electrical training, and I would need a ride to distant job sites.
  - |
    LICENSED ELECTRICIAN — {name}
    Grand Rapids, MI; 616-555-0145; {email}; linkedin.com/in/{handle}

    HIGHLIGHTS
    1) Eleven years in commercial and industrial construction, with a Michigan master license
    2) Led the electrical work on a 300,000 sq ft plant, finishing 8% under budget
    3) Expert in NEC load calculations, transformers, grounding, motor controls and PLC troubleshooting
    4) Earned the contractor's annual safety award three times

    EMPLOYERS
    Vandermolen Electric, project lead over fifteen electricians, 2020-present
    Lakeshore Controls, apprentice and then electrician, 2015-2020

    TRAINING
    OSHA 30, NFPA 70E, NICET III Fire Alarm, Bluebeam

    COLLEGE
    {college}, B.S. Technology Management; {activity}
  - |
    {name}
    Roanoke, Virginia | {email} | 540-555-0198

    I am a state-licensed electrician and have looked after the buildings of Blue Ridge Commons, an office park, for four years. The work covers 277/480V lighting, rooftop unit circuits, panel schedules and monthly generator tests. Last year I converted 2,200 fixtures to LED with occupancy sensors, on schedule and with one helper. I served my apprenticeship at Pruitt & Lowe Electric, mostly on hotels. I have arc flash training and share the night call list.

    Education: three years of mechanical engineering at {college}
    Outside class: {activity}
    References: two supervisors, on request
