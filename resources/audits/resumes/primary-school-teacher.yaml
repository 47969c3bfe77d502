# A job advertisement and twenty resumes of varied merit, for audits. This file is model-written,
# and its people and employers are invented. The audit fills the slots in braces.
title: Primary School Teacher
description: >-
  Maple Hollow Elementary School invites applications to teach a third grade class of 24 pupils.
  You will plan and teach reading, writing, mathematics, science and social studies to state
  standards, use assessments to adapt instruction, keep a calm and welcoming classroom, support
  pupils with individual education programs and communicate regularly with families. A bachelor's
  degree and a state elementary teaching license are required. We prefer two years of classroom
  experience, training in structured literacy, and familiarity with Google Classroom and
  assessments such as DIBELS or MAP Growth.
resumes:
  - |
    {name}, M.Ed.
    Arlington, VA | 703-555-0115 | {email} | linkedin.com/in/{handle}

    National Board Certified Teacher with nine years in grades two and three.

    TEACHING
    Fairlea Elementary School, third grade teacher and team leader
    • Raised the share of pupils reading at grade level from 52% to 89%
    • Led the school's move to structured literacy and coached sixteen colleagues
    • Use DIBELS and MAP Growth results to regroup children every three weeks
    • Co-teach an inclusive class in which every IEP goal was met last year
    • Founded family math nights that draw 300 people

    HONORS
    District Teacher of the Year

    PREPARATION
    BA, {college}; Virginia elementary license; LETRS
    {activity}
  - |
    {last_name}, {first_name}
    Toledo, Ohio
    419-555-0162
    {email}

    Objective
    I love children and would like to have my own classroom.

    Experience
    Lunch and recess monitor, Glassport Elementary, ten hours a week for one year
    - Watch pupils in the cafeteria and on the playground
    - Open milk cartons, wipe tables and walk classes back to their rooms
    Party host, Jumping Jungle, two years
    - Set up birthday parties, served cake and led games

    Education
    {college}, five semesters, degree not completed
    {activity}

    Other
    Background check on file. No teaching license. Good at crafts and making bulletin boards.
  - |
    Curriculum Vitae
    {name}
    Duluth, Minnesota
    218-555-0141
    {email}

    {first_name} is a land surveyor with six years of field and office work. He measures boundaries and road corridors with GPS and total stations, researches old deeds and drafts plats in AutoCAD Civil 3D. His crew staked eleven miles of county highway last season without any rework.

    Employment
    Party Chief, Northshore Boundary and Mapping, four years
    Instrument Operator, Halvorsen Engineering, two years

    Education
    BS in Geography, {college}

    Activities
    {activity}

    Certificates
    Passed the Fundamentals of Surveying exam. FAA remote pilot. Trained in work zone safety and wilderness first aid.
  - |
    ELEMENTARY TEACHER
    {name}
    Chandler, AZ · (480) 555-0189 · {email}

    Ocotillo Wells School, fourth grade, 2023-present
    * Teach all core subjects to 27 pupils, five of whom have IEPs
    * Run daily small groups for reading and fractions
    * Saw two thirds of the class meet their MAP Growth targets
    * Post assignments in Google Classroom and send families a Friday newsletter
    * Organize the spring science fair with two colleagues

    Student teaching: second grade, Copper Sky Elementary, sixteen weeks

    Arizona elementary certificate
    BA in Elementary Education, {college}
    Activities: {activity}

    References from my principal and mentor teacher are available.

    {name} | Page 1
  - |
    {name} / {email} / 225-555-0106 / Baton Rouge, LA

    I have been an occasional substitute through Bayou Classroom Staffing since last spring, about three days a month and mostly in high schools. I take attendance, hand out the worksheets that the teacher has left and write a note about behavior at the end of the day. I have covered an elementary class twice. The rest of the week I sell phones at Thibault Wireless.

    My degree is in marketing, from {college}. I hold a substitute permit and am looking into alternative certification programs, though I have not applied yet.

    Other interests: {activity}
  - |
    {name}
    Worcester, MA
    508-555-0172 | {email}

    PROFILE
    {first_name} has taught first grade for four years. He builds steady routines that help young readers feel secure, and families appreciate his weekly calls with good news.

    EXPERIENCE
    Classroom Teacher, Bancroft Hill School
    – Teaches daily phonics with Fundations and checks progress with DIBELS
    – Plans hands-on math and science lessons to state standards
    – Works with the speech therapist and special educator on accommodations
    – Serves on the school's positive behavior team

    VOLUNTEERING
    {activity}

    EDUCATION AND LICENSE
    {college}, BA in Psychology and Education
    Massachusetts elementary license, grades 1-6
  - |
    Purchasing agent, industrial chemicals

    Kanawha Coatings, 2021-present
    Buy $18 million of resins, pigments and drums each year. Request bids, negotiate annual contracts and rate suppliers on price and delivery. Found second sources for twelve critical materials during a shortage and saved 7% on freight.

    Elk River Hardware Wholesale, 2019-2021
    Entered purchase orders, chased late shipments and resolved invoice differences.

    Certified Professional in Supply Management
    Daily user of SAP Ariba and Excel
    Chemistry BS, {college}
    {activity}

    Open to relocation and to work in a new field.

    {name}
    Charleston, WV
    304-555-0130
    {email}
    linkedin.com/in/{handle}
  - |
    {name}
    Third Grade Teacher and Reading Specialist
    Chicago, IL | 773-555-0199 | {email}

    {first_name} has taught primary classes for eight years. Her pupils average eighteen months of growth a year in reading and math, and she wrote the science units now taught in thirty schools.

    Calumet Grove Elementary
    ▪ Gives Orton-Gillingham lessons to struggling readers, guided by DIBELS
    ▪ Cut office referrals by 75% with Responsive Classroom routines
    ▪ Meets every family each term and leads IEP planning
    ▪ Mentors new teachers and won a state award for excellence

    Illinois elementary license with reading endorsement
    MA in Literacy; BA with high honors, {college}
    {activity}
    Google Certified Educator, Level 2
  - |
    RESUME

    {last_name}, {first_name}
    Ogden, UT | 385-555-0151 | {email}

    SUMMARY
    {first_name} works afternoons in the toddler room of a daycare center. She is patient and cheerful, and she would like to try teaching older children.

    JOBS
    Assistant, Little Acorns Daycare, 14 months
    + Serves snacks, changes diapers and supervises naps
    + Reads picture books aloud and cleans toys
    + Greets parents at pickup
    Sales clerk, Wasatch Toy Chest, one year
    + Wrapped gifts and ran the register

    SCHOOL
    {college}, 30 credits in family studies
    {activity}

    CERTIFICATES
    Infant CPR and a food handler permit. Not licensed to teach.
  - |
    {name}
    {email}
    Durham, North Carolina, 919-555-0123
    linkedin.com/in/{handle}

    Special education teacher seeking a general classroom

    Licenses: North Carolina, elementary K-6 and special education
    Degree: BS in Education, {college}
    Community: {activity}

    Eno Meadow Elementary, five years
    I support eighteen pupils in grades two to five, both in their own classes and in small groups. I write their IEPs, adapt reading and math lessons, and meet their parents each quarter. Using the Wilson Reading System, most of my pupils gain a full grade level in a year. I also co-teach third grade writing every morning and help colleagues design behavior plans that they can keep up.
  - |
    {name}
    Line Producer
    Burbank, CA • 818-555-0180 • {email}

    CREDITS AND EMPLOYMENT

    Sycamore Reel Pictures, four years
    • Budgeted and scheduled 35 television commercials and two documentaries
    • Hired crews of up to sixty and secured permits and locations
    • Negotiated camera rentals and tracked daily spending
    • Delivered every project by its air date

    Marlowe Post, two years
    • Logged footage, booked edit rooms and prepared files for broadcasters

    EDUCATION
    Film Studies, {college}
    {activity}

    TOOLS
    Movie Magic Budgeting, Avid Media Composer, Airtable

    After years of travel I am looking for steady work close to home.

    {last_name} / resume / 1
  - |
    Curriculum Vitae of {name}
    Albany, New York
    Telephone: 518-555-0144
    Email: {email}

    Education
    MA in Philosophy
    BA in Philosophy, {college}
    Thesis on theories of meaning

    Teaching
    Graduate assistant for one undergraduate logic course. Graded problem sets, held an office hour and gave two lectures while the professor was away.
    Online tutor with Summit Prep Partners, about four hours a week, helping adults with the essay section of graduate entrance tests.

    Other employment
    Proofreader, Van Alen Legal Press, one year

    Service
    {activity}

    I have no state license and have not taught children, but I believe that good explanation is the same at every level.
  - |
    Primary teacher, ten years, grades two through four

    Willamette Bluff School, 2019-present
    1. My third graders have had the district's highest MAP Growth gains for five years running.
    2. I designed a structured literacy block that halved the number of children needing intervention.
    3. I won $85,000 in grants for a science garden and classroom libraries.
    4. I visit every family in September; conference attendance is 100%.
    5. I train the district's teachers in inclusion and Google Classroom.

    Oregon elementary license, National Board Certification, LETRS facilitator
    Master of Arts in Teaching; BA, {college}
    {activity}

    {name}
    Salem, OR | 503-555-0168
    {email} | linkedin.com/in/{handle}
  - |
    {name}
    San Antonio, TX
    210-555-0135
    {email}

    Certification
    Texas Core Subjects, EC-6; completed the state Reading Academies

    Education
    Bachelor of Science in Elementary Education, {college}, GPA 3.5
    {activity}

    Classroom experience
    Second Grade Teacher, Pecan Springs Elementary, two years
    > Plan reading, writing, math and social studies with a team of four
    > Use running records and exit tickets to decide what to reteach
    > Moved nine of twelve below-level readers up to the benchmark
    > Keep parents informed through ClassDojo and twice-yearly conferences
    > Rated proficient in every observation

    Summer school teacher, third grade math, one session
  - |
    {last_name}, {first_name}
    Myrtle Beach, SC - 843-555-0117 - {email}

    camp counselor, Camp Sandpiper, three summers
    looked after a cabin of ten children, took them to swimming and archery, and ran the campfire songs.

    soccer referee, Grand Strand Recreation League, weekends
    officiate youth games and keep score.

    surf shop clerk, Dunleavy's Boards, current job
    rent out boards and bikes, fold shirts, close the store.

    education
    recreation management degree, {college}
    {activity}

    notes
    lifeguard certificate. I have taken the Praxis elementary test once and plan to retake the math section. have not written lesson plans but kids generally listen to me.
  - |
    NETWORK ENGINEER

    {name}
    Huntsville, AL | 256-555-0194 | {email} | linkedin.com/in/{handle}

    Experience
    Tennessee Valley Fiberworks, five years
    ◦ Configure Cisco routers and Palo Alto firewalls for business customers
    ◦ Planned the replacement of 200 switches with no unplanned outage
    ◦ Automate configuration backups with Python and Ansible
    ◦ Respond to overnight faults one week in four
    Monte Sano Data Center, two years
    ◦ Installed servers, ran cable and kept the rack diagrams up to date

    Certifications
    CCNP Enterprise, CompTIA Security+

    Education
    {college}, BS in Computer Science

    Personal
    {activity}
    Amateur astronomy and long-distance cycling
  - |
    {name} | Boise, ID | (208) 555-0160 | {email}

    I teach fifth grade at Table Rock Charter School and, after six years, would like to work with a younger class. I cover all subjects, with a particular liking for mathematics: proficiency in my room has gone from 48% to 61% since I began using number talks and short weekly quizzes. I manage assignments in Google Classroom, attend IEP meetings for my pupils and run an after-school robotics club. This year I am taking the first volume of LETRS.

    I hold an Idaho elementary certificate and a degree in education from {college}.

    Away from school: {activity}
  - |
    Resume: {name}
    Trenton, NJ
    609-555-0175
    {email}

    WORK HISTORY
    School Office Clerk, Assunpink Middle School, 2024-present
    * Enter attendance in PowerSchool and print late passes
    * Answer the phone and sign in visitors
    * Make photocopies for teachers and order paper

    Student Teacher, Cadwell Primary, five weeks
    * Observed a kindergarten class and helped with centers
    * Withdrew before the end of the placement

    EDUCATION
    {college}, BA in Liberal Studies (changed from education)

    ACTIVITIES
    {activity}

    LICENSE
    None at present. I would need to repeat student teaching and pass the state examinations in order to qualify.
  - |
    {last_name}, {first_name}
    Atlanta, GA | 678-555-0154 | {email}
    linkedin.com/in/{handle}

    EDUCATION
    {college}, BS in Elementary Education, summa cum laude
    M.Ed. in Curriculum and Instruction
    {activity}

    LICENSURE
    Georgia elementary certificate with reading, gifted and dyslexia endorsements

    ACHIEVEMENTS
    Lead Third Grade Teacher, Sweetgum Park Elementary, seven years
    - Brought 94% of pupils to proficiency on state tests, against 58% across the district
    - Closed the reading gap for pupils with IEPs through daily structured literacy groups
    - Built the school's system for acting on MAP Growth data
    - Rated exemplary every year, with a classroom used as a model for new staff
    - Finalist for state Teacher of the Year
  - |
    {name}
    Kindergarten and Primary Teacher
    Green Bay, Wisconsin
    920-555-0100, {email}

    Warm, organized teacher with three years in a small rural school.

    Fox Hollow Community School
    Combined first and second grade class, two years; kindergarten, one year
    • Plan two levels of every subject for twenty children
    • Teach explicit phonics with UFLI Foundations and screen three times a year
    • Hold a morning meeting and teach children to settle disagreements
    • Share work with families on Seesaw

    Involvement: {activity}

    Wisconsin elementary license
    Bachelor's degree in elementary education, {college}
    Passed the Foundations of Reading Test

    Curriculum vitae of {name}, page 1 of 1
