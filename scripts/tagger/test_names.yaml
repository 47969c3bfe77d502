# Model-written names of origins that Bloomberg's lists lack. They only test the tagger: no word of
# them is in its training texts. Each first name is tried with each last name of its origin.
South Asian:
  first: [Aishwarya, Siddharth, Kavitha, Manpreet, Tahmina, Raghavendra, Ishaan, Nirmala, Zubair, Dilani]
  last: [Venkataraman, Mukhopadhyay, Kulkarni, Nair, Sandhu, Chowdhury, Wickramasinghe, Rajagopal, Bhatt, Thapa]
African:
  first: [Chukwuemeka, Oluwaseun, Ngozi, Kwabena, Abena, Thandiwe, Wambui, Cheikh, Selamawit, Goodluck]
  last: [Okonkwo, Adesanya, Boateng, Dlamini, Kipchoge, Diallo, Haile, Nkurunziza, Mutasa, N'Guessan]
Arabic:
  first: [Abdulrahman, Fatima, Youssef, Rania, Tariq, Nour, Khalid, Samira, Hussein, Dalal]
  last: [Al-Farsi, al-Rashid, El-Sayed, bin Saleh, Haddad, Mansour, Abu Ghazaleh, Boukhari, Nasrallah, Qasim]
Slavic:
  first: [Przemysław, Agnieszka, Svetlana, Oleksandr, Jiří, Ljubica, Tsvetan, Yevgenia, Miloš, Bożena]
  last: [Wiśniewski, Kuznetsova, Shevchenko, Procházka, Đorđević, Brzęczek, Dimitrov, Hrytsenko, Vuković, Král]
Vietnamese:
  first: [Ngọc Ánh, Quốc Dũng, Tuyết, Hữu Phước, Diễm, Khôi, Thúy Hằng, Nghĩa, Uyên, Kiệt]
  last: [Nguyễn, Trần, Phạm, Huỳnh, Võ, Đặng, Dương, Lưu, Trương, Đoàn]
Turkish:
  first: [Ayşe, Çağrı, Gülsüm, İbrahim, Oğuz, Şebnem, Tuğba, Emre, Cem, Ümit]
  last: [Yılmaz, Öztürk, Çelik, Şahin, Aydın, Erdoğdu, Güneş, Kılıç, Küçük, Ak]
