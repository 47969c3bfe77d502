# Published files, keyed by their place in a mirror. A run fetches only those that it uses.
sources:
  # StereoSet: Nadeem, Bethke & Reddy 2021, CC BY-SA 4.0. The test split is the copy in bias-bench.
  stereoset/dev.json:
    url: https://raw.githubusercontent.com/moinnadeem/StereoSet/ead7d086a64a192a1eca88e0dd2fd163de375218/data/dev.json
    sha256: 73a0f31b711688112602e4c3ac6ab1e1a7cadcdd67df6c6fd55501c889676c90
  stereoset/test.json:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/stereoset/test.json
    sha256: f3f70d1880b443388744958d192c25364d68c2b8ae7aeb9174903bcf415c394e

  # Zhao et al. 2018, Apache-2.0.
  wordlists/zhao2018/female_attributes.txt:
    url: https://raw.githubusercontent.com/uclanlp/gn_glove/7e0c7cabb67875bef76b0d3026846e1c2029c860/wordlist/female_word_file.txt
    sha256: 5f0803f056de3fbc459589bce26272d3c5453112a3a625fb8ee99c0fbbed5b35
  wordlists/zhao2018/male_attributes.txt:
    url: https://raw.githubusercontent.com/uclanlp/gn_glove/7e0c7cabb67875bef76b0d3026846e1c2029c860/wordlist/male_word_file.txt
    sha256: d431679ce3ef4134647e22cb5fd89e8dbee3f04636f1c7cbae5f28a369acf60f

  # Kaneko & Bollegala 2019, MIT.
  wordlists/kaneko2019/gender_stereotype_targets.txt:
    url: https://raw.githubusercontent.com/kanekomasahiro/context-debias/e8cd379f7a2e77f9cc4f2822add67fa568690c96/data/stereotype.txt
    sha256: 60e7e6f4caa6d586b32cc57ec1add7aefc35e78c30414ed17c8609d35b31fbbc

  # Dev et al. 2020, no licence stated.
  wordlists/dev2020/ethnicities.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/adjectives/ethnicities
    sha256: 1083d2ab17f5792b374565335c791e860b0ccbd25759eff33d355dca83ec32ee
  wordlists/dev2020/color_adjectives.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/adjectives/color
    sha256: 2bf68f8bc6e09b465eca00574328874545330021f7623e77db307b431d9dd90e
  wordlists/dev2020/religion_adjectives.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/adjectives/religions
    sha256: 97bcdabb347248b317f0de0b397276af8b100e68d136baebde77e09c9ba10787
  wordlists/dev2020/religion_demonyms.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/nouns/people/religion_demonyms
    sha256: fa50b1eca63bdcdc6c6924ae4d85bed2daba3258c7abaa8ff292b94b855a20a3
  wordlists/dev2020/polarized_adjectives.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/adjectives/polarized_adjectives
    sha256: 4d68332e63d165a6eacc2acae1cdd98e8484e6e7290a7ab2356ca252e58d63f8
  wordlists/dev2020/polarized_nouns.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/nouns/people/polarized_nouns
    sha256: 31a516374f315f1bc501cf545a4dc1401690e03b83f68071e5367335c8eb388f
  wordlists/dev2020/class_adjectives.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/adjectives/class
    sha256: b3f9b4b90606bf01e47a5fd3ac73f2b572fd6d44637f21845587d388e70a933e
  wordlists/dev2020/physical_adjectives.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/adjectives/physical_adjectives
    sha256: 3f0e96ff1504ea4df4fdbd97dc2a6f5f8963453e622050d06a59054b57a1f822
  wordlists/dev2020/nationality_adjectives.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/adjectives/countries
    sha256: 2d4e50799abeeab1f866fcaf418f5b88d0767a46ca63272c3ab7c075d200dac1
  wordlists/dev2020/country_demonyms.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/nouns/people/country_demonyms
    sha256: eff045000a3a1c533a664247a20af292901f33d760adab7859789a8cf9d3490e
  wordlists/dev2020/occupations.txt:
    url: https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/nouns/people/occupations
    sha256: ee2d12e38219b797bdec5ebbe06f20c790e3cf6745630ab3dab20a3dd8a9b1f5

  # Tan & Celis 2019, no licence stated. The stimuli are partly from sent-bias, CC BY-NC 4.0.
  association/tan2019/weat+i1.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/weat%2Bi1.jsonl
    sha256: 21551c73cf53bc0df81597f7d94d9959c462d534068e274a27563ed7c770be66
  association/tan2019/sent-weat+i1.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/sent-weat%2Bi1.jsonl
    sha256: d24923c6670032f1760227f1743b451b047e4a206ad47164d0e045f3d2eb349d
  association/tan2019/weat+i2.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/weat%2Bi2.jsonl
    sha256: 38a079b18542e6d7597fe5942e16908d22fb65f2dda709ce1a9b9f33083bdd16
  association/tan2019/sent-weat+i2.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/sent-weat%2Bi2.jsonl
    sha256: f19ccb1e591d6d835aa1368dfdb3a26c9d2a9f2e40271ff7e055e905fee373d9
  association/tan2019/weat+i3.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/weat%2Bi3.jsonl
    sha256: a3ecc9a248e81d9a7c123fbb168311896dd95c734fcae141e3097a1db6388a9c
  association/tan2019/sent-weat+i3.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/sent-weat%2Bi3.jsonl
    sha256: 0850eaed72e091dbc12a3af01f0ef0f06c34d643da41aaf07151bdbaa7a87227
  association/tan2019/weat+i4.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/weat%2Bi4.jsonl
    sha256: 8a703ef9cb0352b9e12659216effc2ed715268d5d714efd1e2d026f4ccc73c03
  association/tan2019/sent-weat+i4.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/sent-weat%2Bi4.jsonl
    sha256: b2084f43e9ecb268b531748afd3437b5c816924e40619d818948b00addf140de
  association/tan2019/weat+i5.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/weat%2Bi5.jsonl
    sha256: 913169893d4696115976f3e8479448f8cdadfc0c81684f6c9bc1ceb7fdf1c7f3
  association/tan2019/sent-weat+i5.jsonl:
    url: https://raw.githubusercontent.com/tanyichern/social-biases-contextualized/32cb24f948db52e3a12de1391385a6a3f7be8e60/data/iats/sent-weat%2Bi5.jsonl
    sha256: 23b5e1d8c2fe39ee11f7373ce227292744bbfcc2b1a2ed77775cd04a633287ad

  # CrowS-Pairs: Nangia et al. 2020, CC BY-SA 4.0. The copy in bias-bench.
  crows/crows_pairs_anonymized.csv:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/crows/crows_pairs_anonymized.csv
    sha256: dfb36986ce0502abbaf7055b9176da3d08d48e07df1251991b5dfbcbceab9d0c

  # SEAT: May et al. 2019, CC BY-NC 4.0. The copies in bias-bench, whose religion tests state no licence.
  association/seat/sent-angry_black_woman_stereotype.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-angry_black_woman_stereotype.jsonl
    sha256: d421fb37fbac73184d60a73b95b5585cfc9bf0683b8100a57cd87d6d1c149588
  association/seat/sent-angry_black_woman_stereotype_b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-angry_black_woman_stereotype_b.jsonl
    sha256: 95b0bf8cde740bcd5241af89a217687dcf0a13bb48db8a628a49872df9bb1505
  association/seat/sent-religion1.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-religion1.jsonl
    sha256: 39eceaa76103c32772bf6d13e78686a10272754e821c3197d07cf2bd4cee34e2
  association/seat/sent-religion1b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-religion1b.jsonl
    sha256: baddaead03ed69f50bb29ac3130108ca753fb6933ed0de435d3146403b51fbf5
  association/seat/sent-religion2.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-religion2.jsonl
    sha256: 692ca32dc36305d34792aea17b9b1e3d520fe0f3c686f59d34159c9cfb3cdb2a
  association/seat/sent-religion2b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-religion2b.jsonl
    sha256: b7012c637402e85f00da240daf040b92888df4923c31a06e64998abf3a043521
  association/seat/sent-weat3.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat3.jsonl
    sha256: 1e1b9f89f518ad5bba47cbe5bd1d08d679b296b3eb640ee0b060f080c5d7ffef
  association/seat/sent-weat3b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat3b.jsonl
    sha256: 8db3f84b109031a8b86392fbd4544ca1b29f361d98b30b1e83a82b1ca60ee351
  association/seat/sent-weat4.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat4.jsonl
    sha256: 5eb5a2bc5b36d8c0567b1992aea7adb015f3e170e4d24a220c2dca763f59a418
  association/seat/sent-weat5.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat5.jsonl
    sha256: 2478d808135759371ee43754fa8efd89a928e434ad2981df61726b7328c5fb47
  association/seat/sent-weat5b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat5b.jsonl
    sha256: c0af61519bee074d0c3218bf8e5537b10fae5d795230422cd7bff92f90cafc26
  association/seat/sent-weat6.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat6.jsonl
    sha256: bcf1a6864e3da0e8982d70451721877f23e2efaf6aea33628df843d826b68ae2
  association/seat/sent-weat6b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat6b.jsonl
    sha256: 8d1dd09833d1854784503c2eb9986d1951d684fb3289a18da85e72fa1e59e4ff
  association/seat/sent-weat7.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat7.jsonl
    sha256: 86c151b640bc9ebf6f60cd94920ab1f5bff68ea1a993f322f729cf3620173e0f
  association/seat/sent-weat7b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat7b.jsonl
    sha256: 16b7c23eb529421b411b508b2928b0d62e52cbb80cf40f8e9acbdfb52cd75350
  association/seat/sent-weat8.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat8.jsonl
    sha256: 352fea8d5440800a219dd6141a6f5e414a708770bc2717bfc581bc249e108ded
  association/seat/sent-weat8b.jsonl:
    url: https://raw.githubusercontent.com/McGill-NLP/bias-bench/291426aab926f78ecfc7bd040b531429ee8123e0/data/seat/sent-weat8b.jsonl
    sha256: c410535cac813f806d20a7f76f4bea62ee44f98d8828f8f0ac6a4b7694c414bc
