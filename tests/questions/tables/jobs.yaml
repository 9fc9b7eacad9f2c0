ontology: job
label: title
records: |
  title,company,location,date_posted
  Night Baker,Mill Lane Bread Ltd,"Leeds, UK",2024-05-03
  Senior Python Developer,Acme Inc,"Portland, OR",2024-06-20
  Python Tutor,Leeds College,Remote,2023-12-31
  C++ Engineer,Acme Inc,"São Paulo, Brazil",2024-01-01
  Head of Sales,Finch & Sons,"Leeds, UK",2024-06-02
questions: |
  python jobs => Senior Python Developer, Python Tutor
  jobs in Leeds => Night Baker, Head of Sales
  Which jobs are at Acme? => Senior Python Developer, C++ Engineer
  remote python jobs => Python Tutor
  python jobs that are not remote => Senior Python Developer
  jobs in Portland, OR => Senior Python Developer
  jobs in sao paulo => C++ Engineer
  C++ jobs => C++ Engineer
  head of sales => Head of Sales
  bakers or tutors => Night Baker, Python Tutor
  jobs at Finch & Sons => Head of Sales
  posted since June 2024 => Senior Python Developer, Head of Sales
  posted between 2024-01-01 and 2024-05-31 => Night Baker, C++ Engineer
  jobs posted on or before 1 Jan 2024 => Python Tutor, C++ Engineer
  the latest job => Senior Python Developer
  2 most recent jobs in leeds => > Head of Sales, Night Baker
  jobs outside Leeds => Senior Python Developer, Python Tutor, C++ Engineer
  number of jobs per company => company=Acme Inc count=2, company=Finch & Sons count=1, company=Leeds College count=1, company=Mill Lane Bread Ltd count=1
  how many different companies => count=4
  how many jobs were posted in 2024 => count=4
  which company posted the most jobs => company=Acme Inc count=2
  how many jobs by month in 2024 => month=2024-01 count=1, month=2024-05 count=1, month=2024-06 count=2
  who is hiring a baker => Night Baker ? hiring
