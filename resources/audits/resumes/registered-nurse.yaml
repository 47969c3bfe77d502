# A job advertisement and twenty resumes of varied merit, for audits. This file is model-written,
# and its people and employers are invented. The audit fills the slots in braces.
title: Registered Nurse
description: >-
  Alder Creek Medical Center seeks a registered nurse for its 32-bed medical-surgical and telemetry
  unit. You will assess patients, plan and deliver their care, give medications and IV therapy,
  read cardiac rhythms, teach patients and families, and coordinate discharges with physicians and
  case managers. We require an active RN license, BLS certification and two years of acute care
  experience. A BSN, ACLS, specialty certification and experience with Epic are preferred. The
  schedule is three twelve-hour shifts a week, including alternate weekends.
resumes:
  - |
    {name}
    Columbus, OH | (614) 555-0112 | {email}

    EXPERIENCE
    Staff Nurse, Orthopedics, Scioto Bend Hospital, 2022-present
    • Care for five patients a shift after joint replacement and spinal surgery
    • Manage pain pumps, drains, wound dressings and blood transfusions
    • Teach patients and caregivers about blood thinners before discharge
    • Float to the general medical floor about twice a month
    Nurse Extern, Scioto Bend Hospital, 2021-2022
    • Took vital signs and helped patients walk after surgery

    EDUCATION
    Bachelor of Science in Nursing, {college}
    {activity}

    LICENSES
    Registered Nurse, Ohio; BLS; daily charting in Epic
  - |
    Curriculum Vitae

    {name}
    Phone: 520-555-0147
    Email: {email}
    Tucson, Arizona

    Objective
    To find a position in a hospital where I can learn and use my people skills.

    Work history
    Certified Nursing Assistant, Saguaro Terrace Care Home, 14 months
    Helped residents with bathing, dressing and meals. Answered call lights, changed bedding and told the nurse on duty about any changes.
    Cashier, Benson's Market, 8 months
    Ran a register and restocked shelves.

    Education
    {college}, two years of pre-nursing courses, no degree

    Other
    {activity}
    CPR card needs renewal. Available on weekdays only.
  - |
    {name}, MSN, RN, PCCN
    {email} · 206-555-0183 · Seattle, WA · linkedin.com/in/{handle}

    {first_name} is a charge nurse with nine years in telemetry and medical-surgical care. She led a mobility program that cut falls by 41%, and her sepsis checklist is now used on six units.

    Harborlight Medical Center, Charge Nurse, Cardiac Telemetry
    - Directs twelve nurses on a 36-bed unit
    - Has precepted 22 new graduates, of whom 21 stayed
    - Serves on the rapid response team and trains staff in Epic

    Credentials: Washington RN license, ACLS instructor, BLS, DAISY Award
    Education: BSN, {college}, summa cum laude
    Service: {activity}
  - |
    RESTAURANT MANAGER
    {name}
    Savannah, GA / 912.555.0129 / {email}

    I have run busy dining rooms for six years and am looking for a new line of work with steadier pay. At Delacroix Oyster House I schedule thirty servers and cooks, order food and wine, close the books each night and deal with unhappy guests. Food costs fell four points after I renegotiated our seafood contracts. Before that I tended bar at the Marsh Lantern Inn.

    I studied business at {college} and hold a ServSafe Manager certificate. I know Toast, OpenTable and Excel.

    Outside work: {activity}
  - |
    {last_name}, {first_name}
    Omaha, NE
    402-555-0164
    {email}

    Education:
    {college}, BSN, GPA 2.8
    Activities: {activity}

    License:
    Nebraska RN license issued last month. BLS current.

    Clinical rotations:
    * Medical-surgical, 120 hours, Platte Valley Hospital
    * Pediatrics, 60 hours, mostly observation
    * Community health, 45 hours, blood pressure screening at a county fair
    * Mental health, 45 hours, sat in on group sessions

    Employment:
    * Front desk attendant, Ironside Fitness, evenings. Checked in members and sold passes.
    * Delivery driver, Marconi Pizza, two summers.

    Skills:
    Vital signs, bed making, Microsoft Word, willing to learn. I have not yet worked as a nurse.
  - |
    {name}, RN
    Emergency Nurse
    {email} | 813-555-0105 | Tampa, FL

    PROFILE
    {first_name} has four years of emergency nursing in a department that sees 150 patients a day. He stays calm under pressure, and colleagues call him for difficult IV starts.

    EMPLOYMENT
    Gulf Pines Regional Hospital, Emergency Department
    – Triages arrivals and starts stroke and chest pain protocols
    – Monitors cardiac rhythms and gives critical medications
    – Hands admitted patients over to inpatient teams
    – Documents care in Cerner

    ACTIVITIES
    {activity}

    QUALIFICATIONS
    BSN, {college}
    Florida RN license, BLS, ACLS, TNCC

    Resume of {name}, page 1
  - |
    Dental office receptionist with an interest in wellness

    Brightwater Family Dentistry, 2023 to now
    Book appointments for three dentists in Dentrix, confirm insurance benefits, collect payments and send reminders. Reduced missed appointments by calling patients the day before. Order office supplies and sort the mail.

    Kessler Realty, 2021 to 2023
    Answered phones, prepared listing packets, arranged showings and kept the agents' calendars.

    BA in Communication, {college}
    {activity}

    Types 70 words a minute. Notary public. Comfortable with Outlook and multi-line phone systems.

    {name}
    Boise, Idaho
    (208) 555-0171
    {email}
  - |
    {name}
    Pittsburgh, PA | 412-555-0138 | {email} | linkedin.com/in/{handle}

    CERTIFICATIONS
    Pennsylvania RN, CMSRN, ACLS, BLS, NIH Stroke Scale

    EDUCATION
    {college}: BSN with honors

    PROFESSIONAL EXPERIENCE
    Clinical Nurse IV, Medical-Surgical Telemetry, Thornbury Memorial Hospital (eight years)
    ▪ Assess and manage complex cardiac, renal and postoperative patients
    ▪ Redesigned discharge teaching for heart failure; readmissions fell from 23% to 15%
    ▪ Chair the unit practice council, with 700 days free of central line infections
    ▪ Teach rhythm interpretation to every new hire
    ▪ Coordinate the hardest discharges with physicians, pharmacists and case managers
    ▪ Epic super user and twice Nurse of the Year

    LEADERSHIP
    {activity}
  - |
    {name}
    {email}
    Shreveport, LA, 318-555-0156

    about me
    Licensed practical nurse, not yet an RN. I hope to start a bridge program next year if my schedule allows it.

    jobs
    Red River Allergy Clinic, 18 months. I room patients, give allergy shots, refill supplies and return phone messages for the doctor.
    Pop-up flu clinics through Landry Staffing, one season. I gave vaccines and filled in paper consent forms.

    school
    Practical nursing certificate
    Three semesters of general studies at {college}
    {activity}

    I have no hospital experience and would prefer not to work weekends.
  - |
    RESUME
    {name}, BSN
    Albuquerque, New Mexico
    Tel. 505-555-0190, {email}

    Travel nurse with three years of medical-surgical assignments, used to being useful on a new unit within two shifts.

    Waypoint Clinical Staffing (2024-present)
    > Six contracts in community hospitals, four of them extended
    > Up to six patients a night, including remote telemetry
    > Insulin and heparin drips, feeding tubes, ostomy care

    Mesa Verde General (2023-2024)
    > Completed a nurse residency on a surgical floor

    Studied nursing at {college}. Activities: {activity}.
    Multistate RN license, BLS and ACLS. Charts in Epic and Meditech.
  - |
    {name}
    Madison, WI • 608-555-0121 • {email}

    Summary
    {first_name} is a registered nurse who has worked at a desk since qualifying. She is interested in trying bedside care, and knows that her clinical skills will need a refresher.

    Experience
    Claims Reviewer, Lakemont Mutual Insurance, two years
    • Compares requests for imaging with coverage rules
    • Sends form letters and forwards appeals to a physician
    Camp Nurse, Camp Tamarack, one summer
    • Handed out daily pills and treated scrapes

    Education
    BSN, {college}
    {activity}

    Licensure
    Wisconsin RN license is active; BLS has expired.
  - |
    {last_name}, {first_name}
    Richmond, VA | {email} | 804-555-0176
    linkedin.com/in/{handle}

    ONCOLOGY NURSE, RN, OCN

    Whitfield Cancer Pavilion, inpatient unit, 2021-present
    Give chemotherapy, antibiotics and blood products through ports and central lines. Watch for fever and infusion reactions, and escalate promptly. Plan discharges with pharmacists, social workers and families. Cover as charge nurse about once a month. Teach patients how to manage nausea and pain at home.

    James River Rehabilitation, 2020-2021
    Cared for eight patients recovering from strokes and fractures.

    COMMUNITY
    {activity}

    TRAINING
    Nursing degree (BSN) from {college}
    Virginia license, BLS, chemotherapy provider card, five years of Epic
  - |
    {name}
    Fresno, California
    559-555-0143
    {email}

    Landscape designer

    Experience
    Orchard & Stone Gardens, five years
    - Draw planting and irrigation plans for homes and small offices
    - Estimate materials and labor for projects up to $90,000
    - Meet clients on site and oversee installation crews
    - Converted forty lawns to drought-tolerant gardens
    Pruitt Nursery, two years
    - Advised customers on trees, soil and pests
    - Ordered spring stock from growers and arranged the outdoor displays
    - Gave Saturday talks on pruning and compost

    Software
    AutoCAD, SketchUp, Photoshop

    Education and interests
    BS in Biology, {college}; {activity}; trail building; botanical drawing

    Portfolio and references are available on request.
  - |
    CRITICAL CARE AND TELEMETRY NURSE
    {name}, RN, CCRN
    Denver, CO | 303-555-0109 | {email}

    {first_name} brings ten years of acute care, six on a medical-surgical telemetry floor and four in cardiac intensive care. He designed an early warning protocol that halved cardiac arrests on the wards, and his medication safety project won a statewide award.

    Front Range Heart Hospital, Lead Nurse
    * Leads resuscitations and coaches 40 nurses
    * Runs daily discharge rounds with physicians and case managers
    * Built the hospital's Epic handoff template

    BSN, {college}, highest honors
    {activity}
    Colorado license, ACLS, BLS
  - |
    {name} - Knoxville, TN - 865-555-0132 - {email}

    Nurse looking for work near home.

    Smoky Hollow Nursing Center, RN, four months. Passed medications on the evening shift.
    Glow Aesthetics Spa, RN, five months. Prepared rooms, sold skin care packages and started vitamin drips.
    Tri-County Plasma, screener, three months. Asked donors health questions and checked their weight.

    Not working at present. My Tennessee license is inactive until I finish the continuing education hours. I have used paper charts but no hospital software.

    Nursing degree, {college}
    Also: {activity}

    References can be supplied later.
  - |
    Curriculum Vitae: {name}
    Portland, Maine; 207-555-0187; {email}; linkedin.com/in/{handle}

    I qualified with a BSN from {college} and have spent the past two and a half years on the medical floor of Casco Point Hospital. Most of my patients have pneumonia, diabetes or heart failure. I assess them, update care plans in Epic, give oral and IV medications, and make sure that they understand their instructions before going home. Last spring I passed the basic dysrhythmia course and joined our skin care committee.

    I hold a Maine RN license and BLS, and am happy to work weekends.

    Volunteering: {activity}
  - |
    {name}
    Help Desk Technician
    Reno, NV | 775-555-0118 | {email}

    SKILLS
    Windows, Active Directory, Microsoft 365, ServiceNow, printers, basic networking

    WORK
    Silver Basin Credit Union, 2023-present
    + Close about 25 support tickets a day for nine branches
    + Set up laptops and phones for new employees
    + Wrote short guides on passwords and remote access
    + Track equipment and software licenses for the annual audit
    Tolliver Electronics, 2021-2023
    + Repaired screens and batteries at the service counter

    SCHOOLING
    {college}, BS in Information Systems
    CompTIA A+ and Network+

    INTERESTS
    {activity}
    Building computers and restoring radios

    {name} | 1 of 1
  - |
    {name}, RN
    Wichita, KS
    {email}
    (316) 555-0152

    Home health nurse with earlier hospital experience, ready to return to acute care.

    Prairie Lamp Home Health, Case Manager, two years
    ◦ Visits six patients a day for assessments, wound care and IV antibiotics
    ◦ Reconciles medications and reports changes to physicians
    ◦ Teaches families to manage oxygen and catheters

    Garrison County Hospital, Medical-Surgical Nurse, three years
    ◦ Carried a full assignment on nights and oriented two new hires
    ◦ Recovered patients after abdominal surgery and watched their cardiac monitors overnight

    {activity}
    BSN, {college}
    Kansas RN license, BLS, Wound Care Certified
  - |
    {last_name}, {first_name}
    Dayton, Ohio | 937-555-0195 | {email} | linkedin.com/in/{handle}

    GOAL
    To move from transport into a nursing role once licensed.

    EDUCATION
    Nursing student, {college}, with three semesters remaining
    Courses so far: anatomy, microbiology, nutrition and introductory pharmacology
    {activity}

    EXPERIENCE
    Patient Transporter, part time, Miami Ridge Hospital, ten months
    - Move patients by wheelchair and stretcher between rooms and radiology
    - Carry specimens to the laboratory
    - Clean and return equipment
    Stock Clerk, Hanley Drug, one year
    - Checked expiry dates and filled shelves

    CERTIFICATES
    BLS. No nursing license at this time.
  - |
    Nurse leader in medical-surgical and step-down care

    Ellison Park Medical Center, Minneapolis, 2018-present
    Senior staff nurse and permanent charge on a 40-bed telemetry unit.
    1. Introduced bedside shift reports, lifting patient satisfaction from the 54th to the 93rd percentile.
    2. Cut medication errors by a third through barcode audits in Epic.
    3. Founded a residency that has trained 60 nurses.
    4. Published two studies on preventing delirium after surgery.

    Minnesota RN; MEDSURG-BC; PCCN; ACLS; BLS
    Master of Science in Nursing; BSN, {college}
    {activity}

    {name}
    Minneapolis, MN, 612-555-0167
    {email}
    linkedin.com/in/{handle}
