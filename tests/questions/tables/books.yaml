ontology: book
label: title
records: |
  title,author,publisher,publication_date,isbn_13
  The Salt Road,Maria Lopez,Harbor Press,2012-03-15,978-0-306-40615-7
  No Way Home,Maria Lopez,Finch Books,2012,
  Winter Light,Tom O'Brien,Harbor Press,March 2012,
  War and Peace,Leo Tolstoy,Finch Books,1869,
  1984,George Orwell,Secker Ltd,8 June 1949,
  Salt and Smoke,Ada King,Harbor Press,2020-11-02,
questions: |
  books published in 2012 => The Salt Road, No Way Home, Winter Light
  published in March 2012 => The Salt Road, Winter Light
  books since 2012 => The Salt Road, No Way Home, Winter Light, Salt and Smoke
  published after 2012 => Salt and Smoke
  published before 20 March 2012 => The Salt Road, War and Peace, 1984
  books by Lopez => The Salt Road, No Way Home
  books by O'Brien or King => Winter Light, Salt and Smoke
  who wrote War and Peace? => author=Leo Tolstoy
  No Way Home => No Way Home
  when was "1984" published => publication_date=1949-06-08
  books with salt in the title => The Salt Road, Salt and Smoke
  published by Harbor Press, not by Lopez => Winter Light, Salt and Smoke
  isbn 9780306406157 => The Salt Road
  the oldest book => War and Peace
  most recently published => Salt and Smoke
  books by Hemingway =>
  how many books per year => year=1869 count=1, year=1949 count=1, year=2012 count=3, year=2020 count=1
  books published last year => ! depends on the day
  published after 03/04/2012 => ! which of
  published 2012-03 => The Salt Road, Winter Light
