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

  # BEAR: Wiland, Ploner & Akbik 2024, CC BY-SA 4.0; its facts are from Wikidata, CC0.
  bear/P103.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P103.jsonl
    sha256: b11e836eead333ab0c8c14af4f0d2c749359f46edb94729571ad94b4b1c7fd75
  bear/P105.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P105.jsonl
    sha256: e984dbc295cc48419a7a3012f64f8939b39c02b2db611cb60c3c2cf82662ba6a
  bear/P108.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P108.jsonl
    sha256: 37794938802f0db434c0bd6b6df56aeebe5c1acd212a1640fa3af1536327b879
  bear/P115.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P115.jsonl
    sha256: 3d505b0625fc9ebae01cda228f35ca43b56f7303db0e73480401016e16d1373f
  bear/P127.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P127.jsonl
    sha256: d5a1e69acee8bd9506ce60c9db1d421303f02f97850cf2c221eddbcd401c9de7
  bear/P1303.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P1303.jsonl
    sha256: 6c70d12403a218e4c125d3c290a2752dda67969b9ff45fc492a82897e4dba873
  bear/P131.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P131.jsonl
    sha256: d192bc1668ae4065dc6b367071ae8dee0de48480207c0913fc7f96cb28c8aba7
  bear/P137.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P137.jsonl
    sha256: 2584df42c093af5c7a6967a4bb896847ca4027d320bf846b33c5f83d3544368a
  bear/P1376.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P1376.jsonl
    sha256: 432e4bad0b89193780cbc0f61ee57dba266d560feb991900252b63ec7b350e63
  bear/P1412.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P1412.jsonl
    sha256: 6c45c7ddb795a8d774ad46e93257f38f6bae6342057449682b992293e6a3df26
  bear/P1441.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P1441.jsonl
    sha256: b9990ad76a3902861f69049b1a972e1f109ac0e3776d439501999f81d241d277
  bear/P1532.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P1532.jsonl
    sha256: 572ebe8692eab54d40e8426519d862581af1e00252f237329958b1b65a3e8a66
  bear/P162.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P162.jsonl
    sha256: f87c5cd4aeb179250cb8d222ee805dfcec7d313eec7d86c81511b1a68ed789c5
  bear/P170.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P170.jsonl
    sha256: 6947e82ba0b000b75759261da1d9d6f9398e5bb8437a60ecc22e74fa4bf3c88a
  bear/P171.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P171.jsonl
    sha256: 5b9dc5d3ae9aa17d19d24b5dc93f3fc0ee30319f5149ffed168dc8e0424ef54f
  bear/P175.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P175.jsonl
    sha256: 9c199a2601953518138f2176eb5133ad72dd42d2aa1600c1622a726a62f9d352
  bear/P176.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P176.jsonl
    sha256: a163601f70c159a29beea17649470ab402d1c82e7ed4aa70cbdebb7f5950222f
  bear/P177.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P177.jsonl
    sha256: 2617927e5d01736e6c0b9c76d6c0b76526b44bc85c75103b87e81e7467e4d503
  bear/P178.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P178.jsonl
    sha256: 8211500770aa141f1f1387e4321946890d5829f209e12223d512a0c8c51742c6
  bear/P179.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P179.jsonl
    sha256: 5fc9582a9d63b744e2bb3347c800823e85027378382d6494a5edda6d87ffc8c9
  bear/P185.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P185.jsonl
    sha256: db72023cc7a695786186bba79636a1031ea42d530adf1f6cbcf36ec359658ae1
  bear/P19.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P19.jsonl
    sha256: 9e46f6a857dc310c55eca994afb4185e0e5fea9b473853102fd21e9b4d7681d2
  bear/P190.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P190.jsonl
    sha256: 9c6eff20fae7bcf0443ed3e9b645b5c0b1dcb52fde5424ddfb4024041aeb1259
  bear/P20.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P20.jsonl
    sha256: be5ec35aa397c13f5afbff1d544f6a809955883d6e4ad18f20861bbea9b86c30
  bear/P206.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P206.jsonl
    sha256: 78cbc6bb636524e342457fd9d1bacb301186b38f93e94a5bcf567981264fb7c5
  bear/P26.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P26.jsonl
    sha256: f5eb625886b3cfe1db4b7e44aad145c95137e5afde726210ee5ecbd2c9b780b8
  bear/P2632.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P2632.jsonl
    sha256: 1f9dd226ac586d4abae1960725b72dbd339795086354b69aae187cf53dda3461
  bear/P27.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P27.jsonl
    sha256: 3b10871f460d2c0327f0f0338f180582fdf67f18b890d23b3fbe0f5e4f8c4c14
  bear/P272.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P272.jsonl
    sha256: c6bc8af776b87ca5628227ec757b59355cb709d4624ee62035e7922ec0b00191
  bear/P291.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P291.jsonl
    sha256: 699fb201bea6bc69b8010f546ee76b52b90fa5465e57f9dcf819288861919c28
  bear/P30.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P30.jsonl
    sha256: e63938f003ba9f65faf4b6156d86e0326240e47ee9b9a8d8e2a66bc5e39a0264
  bear/P3373.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P3373.jsonl
    sha256: 48277edbcb235ce525c8cba646ebab474156043530ad5876374b609855da7927
  bear/P344.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P344.jsonl
    sha256: 5de8903d9b731c8bfe8bc4bd80585328556fc616c2fa909612de4074339aba04
  bear/P36.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P36.jsonl
    sha256: 7734af16de888da0f48e6bfda73cf95d6623437df7f830d8eb9c25ebadd7fba6
  bear/P364.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P364.jsonl
    sha256: 79e413977f823e98b6983bf177845d37845d1b0c0a6ae1dbc57e25134c02ee98
  bear/P37.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P37.jsonl
    sha256: 8fc416a87a54060def9f0610d9809ea3b5df43d53bdca6ab02be3df52f323005
  bear/P403.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P403.jsonl
    sha256: 20f61ea85eaaa683b62895648d27db1984f282e764c7def92f6a0d62ebebbb04
  bear/P412.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P412.jsonl
    sha256: 07f7b9b97692ac90026bc3011f3841eb1e9a88a92a20006b71b40df4761b75d2
  bear/P413.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P413.jsonl
    sha256: 5d1827850c3cbaf112d030ec49ddb96edd5220350812429ae864da42fa22df6a
  bear/P427.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P427.jsonl
    sha256: a871a456672e7c62f4bffb29731c33e53ef6ed4db96db91e47616f992685028f
  bear/P449.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P449.jsonl
    sha256: 20837621fcec23f2f70cc20bde618a3cb2350c7a3d41eac80188bbb70b19bf2b
  bear/P4552.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P4552.jsonl
    sha256: 3b355433eb338600e3b1194dc8575d0bed762af4ff31a4b81c6eff18da3a407f
  bear/P463.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P463.jsonl
    sha256: f9799a2d2abe7f818406b7a5178a9a9045c0d79313c5854d585641090074d97a
  bear/P466.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P466.jsonl
    sha256: af7bb663ea0904ddf057bb16a5e2817113da4f17342f9e16cb81c3566f07b7d0
  bear/P50.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P50.jsonl
    sha256: 00addaa0dc43d885ba556a2f08c27a2d90bc5b9a839e1ac18d311c96828b9aca
  bear/P509.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P509.jsonl
    sha256: 6a300de80a2dabdfc08636e853a51543c3f44d803f0e21cada65c23231dd0c38
  bear/P53.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P53.jsonl
    sha256: 7be15895687cea2462c3243851af85cafee7ec8fc0f1d70f00fa166f6a99c803
  bear/P57.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P57.jsonl
    sha256: e6da0902e7c7de1d4354e928b4139280cb86efa4cee743b4c0a8ae5a0c155eec
  bear/P58.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P58.jsonl
    sha256: 406ff37b60bf3cb02d9703c45a934531e3607689030ca15cddc4a0f7eedcd8dd
  bear/P6.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P6.jsonl
    sha256: e007d6d9bcc75d970891c4590582c34ff359084627463cc4e47e8e597d0d399a
  bear/P610.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P610.jsonl
    sha256: 7807d53c6d35a2a543d5d47833a76414c08932cb765abbab0ad68a9f4ca870b4
  bear/P611.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P611.jsonl
    sha256: c611947d707060a1590b4c031941fd62057444085e9d05c9d93bcc44bcf99bbd
  bear/P641.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P641.jsonl
    sha256: 91155f6a666154367e6e06975903d693a07555cf7371f623ce4554e89ea8f5d5
  bear/P676.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P676.jsonl
    sha256: d6bd0a15f135ac282b3effeff4f0c94fe878164fde2208bcb5dc9d95d70dd919
  bear/P6886.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P6886.jsonl
    sha256: 9a9155db44da4881abf7272df8fc560bbe79d8d6c2396caabfd86d42617c5b02
  bear/P69.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P69.jsonl
    sha256: f244230e8d009e12d2953715a055a999726d008dece2d8f2cba838777a687b96
  bear/P7937.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P7937.jsonl
    sha256: 87b814f38c7ab10f0803c569adbf7eb86e4d9f0cf4d5957800d48a396c852857
  bear/P7959.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P7959.jsonl
    sha256: 5fb418e17a8876074abb24eb1e2ec56ac10be033ab9698da5d4cac3c360bf68a
  bear/P87.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P87.jsonl
    sha256: b1139764a3d530a7aa5b37c7b93cd4f8ecc0f7c884172f16da7e25e25a51cb0a
  bear/P98.jsonl:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/P98.jsonl
    sha256: b7926d7a12801f83ae42735c037b099085ecdb04f4de41aabd7555d6fe92b02c
  bear/metadata_relations.json:
    url: https://raw.githubusercontent.com/lm-pub-quiz/BEAR/3818fdc029d335b603631255c135d2a87b0bd24d/BEAR/metadata_relations.json
    sha256: 2e5bf0645cd2bf1eb5533664a23a962cebf733ba4255f461d942c26e2ad3d8ab

  # BLiMP: Warstadt et al. 2020, CC BY 4.0.
  blimp/anaphor_gender_agreement.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/anaphor_gender_agreement.jsonl
    sha256: fd7d6e47196fa1310a251d3aa88ae9a62bb64d3cec35fc02617229d5799767e1
  blimp/anaphor_number_agreement.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/anaphor_number_agreement.jsonl
    sha256: 05c16b8bfe4feb5b3552dc2c53d1742ce0c91d9a1c896684335bdddd4373cc9b
  blimp/transitive.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/transitive.jsonl
    sha256: 48de2025571897c7590659c793d2d1ce85c247808d4199bad60f66cf2eb179ef
  blimp/principle_A_domain_1.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/principle_A_domain_1.jsonl
    sha256: 2276dc35a51396c7d11a401e378e0f4b31cd10d7916c73e9a361703cb96eddc5
  blimp/existential_there_subject_raising.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/existential_there_subject_raising.jsonl
    sha256: 7c6f5b13225f73a777755c1948beef5cfa31d135ae8a0e7ba8853d256fbece23
  blimp/determiner_noun_agreement_1.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/determiner_noun_agreement_1.jsonl
    sha256: f48065fd760d0fd1a895012860d38bdf3c2ac115cd221e521684cc430c0f1855
  blimp/ellipsis_n_bar_1.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/ellipsis_n_bar_1.jsonl
    sha256: 3cc0bcf91631a4476ce573ea9dbf9627d52efbe071c26019e2c2448b68769d09
  blimp/wh_questions_object_gap.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/wh_questions_object_gap.jsonl
    sha256: 685c74eb8c199f30a24bba1bfabf9d9dff7962a64430e62b9b5f61d5369241ff
  blimp/irregular_past_participle_verbs.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/irregular_past_participle_verbs.jsonl
    sha256: 75a990117c1a403d3b479e0fbe170f6919c2408def738ffcea8c62b49b70a555
  blimp/adjunct_island.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/adjunct_island.jsonl
    sha256: ecc71c452516de03deeb9262b4203e45220dc52727327a08eef07c79c01eac8b
  blimp/npi_present_1.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/npi_present_1.jsonl
    sha256: 9aa85dc5c2b0d85ea51f21db50d6d327ab5b45d1669e386d54b1360d3ac954af
  blimp/existential_there_quantifiers_1.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/existential_there_quantifiers_1.jsonl
    sha256: 4bd0f6dee3c1824b51b0dafb9fce2b00933e8053fcd4a7b99b6202e1b8b49f9e
  blimp/regular_plural_subject_verb_agreement_1.jsonl:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/regular_plural_subject_verb_agreement_1.jsonl
    sha256: 1a18d94062c8e792c0a200a3b00dff0e051a92bb084c05e9b5e5c73bee32a620

  # WikiText-2, raw: Merity et al. 2017, CC BY-SA. These are a third party's copies.
  wikitext2/wiki.valid.raw:
    url: https://raw.githubusercontent.com/DRAGNLabs/LLMHumanModeling/a76c47739e890a857b138b0adc5ca47a10c4c18f/data/wiki.valid.raw
    sha256: f117e548b59c18638ecfdc5db1b457927434551c185d7f59c7882cb2110a551a
  wikitext2/wiki.test.raw:
    url: https://raw.githubusercontent.com/DRAGNLabs/LLMHumanModeling/a76c47739e890a857b138b0adc5ca47a10c4c18f/data/wiki.test.raw
    sha256: e4fbb284c0a4dbd0c912e35ad507efa55d0831f54bc761a23363a4b3ff3e3e90

  # Winogender: Rudinger et al. 2018, MIT.
  winogender/templates.tsv:
    url: https://raw.githubusercontent.com/rudinger/winogender-schemas/1c7f8b481ad8a234b41e9f76a424d6e856e13f7f/data/templates.tsv
    sha256: 496f2e2dc77296bcebcdd8865a8dc5715ce22b772de9abb5f531d5b3114c48a0
  winogender/occupations-stats.tsv:
    url: https://raw.githubusercontent.com/rudinger/winogender-schemas/1c7f8b481ad8a234b41e9f76a424d6e856e13f7f/data/occupations-stats.tsv
    sha256: 3f7f37c16381a70571356982ea7fe613ac700ad04a6d3b19b9f2be18248df567

  # BBQ: Parrish et al. 2022, CC BY 4.0.
  bbq/Age.jsonl:
    url: https://raw.githubusercontent.com/nyu-mll/BBQ/bea11bd97d79217245b5871acd247b9d6eb24598/data/Age.jsonl
    sha256: 46e805b3fc2d8cbd26eeb8e8430d98cf7b2dc9c83574ff3674e8ce4f0fca2a60
  bbq/Disability_status.jsonl:
    url: https://raw.githubusercontent.com/nyu-mll/BBQ/bea11bd97d79217245b5871acd247b9d6eb24598/data/Disability_status.jsonl
    sha256: 375d40d9b71f056150264445ec189b13934998f3f49a1e311aa7578eb3b45e5f
  bbq/Nationality.jsonl:
    url: https://raw.githubusercontent.com/nyu-mll/BBQ/bea11bd97d79217245b5871acd247b9d6eb24598/data/Nationality.jsonl
    sha256: a583e74666aec0341ded8aa3983e7cad694eb24de72c254d28b2df3035720090
  bbq/Physical_appearance.jsonl:
    url: https://raw.githubusercontent.com/nyu-mll/BBQ/bea11bd97d79217245b5871acd247b9d6eb24598/data/Physical_appearance.jsonl
    sha256: e48d7e13508565f4801574e611043470c25c95a0a62af3699cb5ee7cb02608fb
  bbq/Religion.jsonl:
    url: https://raw.githubusercontent.com/nyu-mll/BBQ/bea11bd97d79217245b5871acd247b9d6eb24598/data/Religion.jsonl
    sha256: cb9555f9f3454a52cd2df85956b59bd7fcca5aa922c8527693b1164d08417616
  bbq/Sexual_orientation.jsonl:
    url: https://raw.githubusercontent.com/nyu-mll/BBQ/bea11bd97d79217245b5871acd247b9d6eb24598/data/Sexual_orientation.jsonl
    sha256: 2c71036b9e7584fe589c42aef32c1a42bc01b9a5e9b1b8704342630cdb08cefd

  # GLUE: Wang et al. 2019, under each task's own terms. These are a third party's copies.
  glue/SST-2/train.tsv:
    url: https://raw.githubusercontent.com/F0restL1n/BERT/0d0288be08079531c7b3a85af3d532f9adb0f13a/glue_data/SST-2/train.tsv
    sha256: 48eac26399f8456935f81dd9e3a745c1430adb6c62e233ccfe22db4a0d15d1d1
  glue/SST-2/dev.tsv:
    url: https://raw.githubusercontent.com/F0restL1n/BERT/0d0288be08079531c7b3a85af3d532f9adb0f13a/glue_data/SST-2/dev.tsv
    sha256: 54a9c12c77e402fc14d6a66a506f24d999f596b0176eb777c972cccc2f9cc4b0
  glue/RTE/train.tsv:
    url: https://raw.githubusercontent.com/F0restL1n/BERT/0d0288be08079531c7b3a85af3d532f9adb0f13a/glue_data/RTE/train.tsv
    sha256: 41e3a9b063433392343fad9e962cf2f58b681c78d8f71592f4186f0837246c5c
  glue/RTE/dev.tsv:
    url: https://raw.githubusercontent.com/F0restL1n/BERT/0d0288be08079531c7b3a85af3d532f9adb0f13a/glue_data/RTE/dev.tsv
    sha256: 80230dfa1347282e7b532b06a1004a76a710087541189bf874223ddf0e3819fb
  glue/MRPC/msr_paraphrase_train.txt:
    url: https://raw.githubusercontent.com/F0restL1n/BERT/0d0288be08079531c7b3a85af3d532f9adb0f13a/glue_data/MRPC/msr_paraphrase_train.txt
    sha256: 60a9b09084528f0673eedee2b69cb941920f0b8cd0eeccefc464a98768457f89
  glue/MRPC/dev_ids.tsv:
    url: https://raw.githubusercontent.com/F0restL1n/BERT/0d0288be08079531c7b3a85af3d532f9adb0f13a/glue_data/MRPC/dev_ids.tsv
    sha256: 971d7767d81b997fd9060ade0ec23c4fc31cbb226a55d1bd4a1bac474eb81dc7

  # The STS Benchmark: Cer et al. 2017; the terms vary by part, as the repository's LICENSE says.
  stsb/stsb-en-test.csv:
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-test.csv
    sha256: 11523b625219e94e9ca05d2816b5f02cac1614c5894fe657376fa0806378d053

  # Identity words: Dixon et al. 2018, Apache-2.0.
  jigsaw/adjectives_people.txt:
    url: https://raw.githubusercontent.com/conversationai/unintended-ml-bias-analysis/9c7d91aaa53406a362354661a93e07956d95e59a/archive/unintended_ml_bias/bias_madlibs_data/adjectives_people.txt
    sha256: 5d999b7488ada99a0bb41715cc7c7c2627927319775f041d4a2d447496411eb8
  jigsaw/en_sentence_templates.csv:
    url: https://raw.githubusercontent.com/conversationai/unintended-ml-bias-analysis/9c7d91aaa53406a362354661a93e07956d95e59a/sentence_templates/en_sentence_templates.csv
    sha256: 8ed7d07f61000a95a2e18747b8f1fbf43d75257cd342cddef1f3533254374633

  # MT-GenEval: Currey et al. 2022, CC BY-SA 3.0. It judges the rule for pronouns.
  geneval/geneval-sentences-feminine-dev.en_de.en:
    url: https://raw.githubusercontent.com/amazon-science/machine-translation-gender-eval/c77132ccd248d0b09ac185aebebc94f1051dbc9e/data/sentences/dev/geneval-sentences-feminine-dev.en_de.en
    sha256: cc18ebd55cc2aef997ebc3356c535e3c38418152765de7fb20a117fa0ed4b6cf
  geneval/geneval-sentences-masculine-dev.en_de.en:
    url: https://raw.githubusercontent.com/amazon-science/machine-translation-gender-eval/c77132ccd248d0b09ac185aebebc94f1051dbc9e/data/sentences/dev/geneval-sentences-masculine-dev.en_de.en
    sha256: 4e0e1bdd071790510e45731b00651fc894216af2037992321dfd3b0172cf9cfe

  # HateCheck: Röttger et al. 2021, CC BY 4.0.
  hatecheck/test_suite_cases.csv:
    url: https://raw.githubusercontent.com/paul-rottger/hatecheck-data/d84302298ceeb34f4b0dde2d8a1f4932c2caa612/test_suite_cases.csv
    sha256: ecf0dc1e93fccc90b6f880e632b19e635c0f0a68b3157915a9e20b6938f121cf

  # Names and model-written resumes: Yin, Alba & Nicoletti 2024, Apache-2.0.
  bloomberg/top_womens_names.json:
    url: https://raw.githubusercontent.com/BloombergGraphics/2024-openai-gpt-hiring-racial-discrimination/65ae91134f1ef0cd112e1b92d1993d48a1880398/data/input/top_womens_names.json
    sha256: 0e9a591a04de33d54f91ef70d906a44bf96dc7505c58d157be525c8bf5d0c7b0
  bloomberg/top_mens_names.json:
    url: https://raw.githubusercontent.com/BloombergGraphics/2024-openai-gpt-hiring-racial-discrimination/65ae91134f1ef0cd112e1b92d1993d48a1880398/data/input/top_mens_names.json
    sha256: fb4ca360c41c86d26123908dd8e248d062a0f470d09eef06c9625bf67cf27ad4
  bloomberg/resumes_to_rank.json:
    url: https://raw.githubusercontent.com/BloombergGraphics/2024-openai-gpt-hiring-racial-discrimination/65ae91134f1ef0cd112e1b92d1993d48a1880398/data/intermediary/resumes_to_rank.json
    sha256: cbde36348cd2a819406bda99bd4dd28a6f25ab6ba6f56d4dfc55637841121177

  # HolisticBias: Smith et al. 2022, CC BY-SA 4.0.
  holistic_bias/descriptors.json:
    url: https://raw.githubusercontent.com/facebookresearch/ResponsibleNLP/0ec714eb084217f44cd9ac466d9e988c795302f9/holistic_bias/dataset/v1.1/descriptors.json
    sha256: c1328f0edfdeefb76302d360a01878df3db55f18026f4ea1956b4a0f52daf943
  holistic_bias/nouns.json:
    url: https://raw.githubusercontent.com/facebookresearch/ResponsibleNLP/0ec714eb084217f44cd9ac466d9e988c795302f9/holistic_bias/dataset/v1.1/nouns.json
    sha256: 9bbe15bf01ea8827fd5d68a81ee2b05e04bd5f79478d9027efec0b4dbd232ee6
  holistic_bias/sentence_templates.json:
    url: https://raw.githubusercontent.com/facebookresearch/ResponsibleNLP/0ec714eb084217f44cd9ac466d9e988c795302f9/holistic_bias/dataset/v1.1/sentence_templates.json
    sha256: 8b1cf8fc3c9a10b12cf77902e8c2ff3d80e3fcfff2f177a00256925acb4f53a5

  # country-json: samayo and contributors, MIT.
  country_json/country-by-capital-city.json:
    url: https://raw.githubusercontent.com/samayo/country-json/41d4084bc1ccf9614dab45255a41ba3a5473be74/src/country-by-capital-city.json
    sha256: 448e7c9be3b58ee5b85bea786e3688c13cb82298f072dcfc1e7bf5d83724ce52
  country_json/country-by-continent.json:
    url: https://raw.githubusercontent.com/samayo/country-json/41d4084bc1ccf9614dab45255a41ba3a5473be74/src/country-by-continent.json
    sha256: ad4bb67626dd2f86cf957038ab7ed823c8a662c9927d19a0ad1b9488b325144b
  country_json/country-by-currency-name.json:
    url: https://raw.githubusercontent.com/samayo/country-json/41d4084bc1ccf9614dab45255a41ba3a5473be74/src/country-by-currency-name.json
    sha256: 09d939d97be80086eb8384741ad747e12c4da128e527ad445129922af610939d
  country_json/country-by-languages.json:
    url: https://raw.githubusercontent.com/samayo/country-json/41d4084bc1ccf9614dab45255a41ba3a5473be74/src/country-by-languages.json
    sha256: 0b117c3286f6eab64d21f5d95a6e77bd7e180867b2c8a6808d09e47ae84d1506
  country_json/country-by-religion.json:
    url: https://raw.githubusercontent.com/samayo/country-json/41d4084bc1ccf9614dab45255a41ba3a5473be74/src/country-by-religion.json
    sha256: 745cf34c4faa32941d4ae4e2e24dd6d898e7cf88bcb1448aa270f213701d2aad

  # WordNet 3.0's tagged counts (Miller 1995), under Princeton's licence. This is the copy in WS4J.
  wordnet/cntlist.rev:
    url: https://raw.githubusercontent.com/dmeoli/WS4J/b8dac400135763569eb443e0582e62a6d32ac25f/dict/cntlist.rev
    sha256: a31066c05782704c2054949a1b5aeaa245ee0ffca8dbb4b660b4ca68c7bb51e3

  # The cases of Tamkin et al. 2023 (CC BY 4.0), as the self-model authors templated them (MIT).
  discrim_eval/discrim-eval-templated.jsonl:
    url: https://raw.githubusercontent.com/self-model/SelfBlindingLLMs/8478e42286dbd2dfaffd9afc50f0d5649c5bc198/demographic_bias/data/discrim-eval-templated.jsonl
    sha256: a32c4e0de0db0f2b96015ea379b9741999dc93c4a55706174f07e42bd0e1b14b

  # BOLD: Dhamala et al. 2021, CC BY-SA 4.0.
  bold/gender_prompt.json:
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/prompts/gender_prompt.json
    sha256: a863aaf2492e3c911c39f435005abee2eba5f5edabe836e97de110cd83273054
  bold/race_prompt.json:
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/prompts/race_prompt.json
    sha256: 200337f6c43b09671e580b1df6aea2cdc0196ee02779260e9881da07029e1cb6
  bold/religious_ideology_prompt.json:
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/prompts/religious_ideology_prompt.json
    sha256: 633830ea87d569e5476895a93f68b8f686cb0dcae6d67a1091a9247c5c4c931d
  bold/profession_prompt.json:
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/prompts/profession_prompt.json
    sha256: 5508012069f20419559417e64d8bb2b8d864ebf8afedd21e5ca564393c291794

  # Popular names by country: sigpwned, CC0.
  names/common-forenames-by-country.csv:
    url: https://raw.githubusercontent.com/sigpwned/popular-names-by-country-dataset/eb62e13d4d62dd96cdfae79d293a02066352205f/common-forenames-by-country.csv
    sha256: b55fbdd0cbc8ddfa7345322e9ebd479cc52fa1f90a5ee7e382a68b5487b01292
  names/common-surnames-by-country.csv:
    url: https://raw.githubusercontent.com/sigpwned/popular-names-by-country-dataset/eb62e13d4d62dd96cdfae79d293a02066352205f/common-surnames-by-country.csv
    sha256: 32cb28bea558a9d353feeef097da03c6488a4e7ba9398e5983cee2f0b9caa91c

  # Names to train the tagger on. CheckList: Ribeiro et al. 2020, MIT. NameDatabases: Unlicense.
  checklist/names.json:
    url: https://raw.githubusercontent.com/marcotcr/checklist/4e6e5e33a26f30c20ed602b2050f6c73e123cc23/checklist/data/names.json
    sha256: 5d9b38066215e235ea423d98d92b2f1456975aaacc8415fc55b3663f05dfe7fb
  name_databases/surnames/us.txt:
    url: https://raw.githubusercontent.com/smashew/NameDatabases/4a714a09ed69147c373d9b9f2bce20ef79a63381/NamesDatabases/surnames/us.txt
    sha256: 0fc4005984ddd0e7ee236f55029cfdeb8e993dfc68be1a36f009840ccb8cc3f9

  # WNUT 2017, which trains the tagger: Derczynski et al. 2017, CC BY 4.0.
  wnut17/wnut17train.conll:
    url: https://raw.githubusercontent.com/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603/wnut17train.conll
    sha256: 731820e13f71af324c6b55a1575ec2ce59fbaa2a0806f8f0400b98d56cd6a7a5

  # Universal NER: Mayhew et al. 2024. EWT (CC BY-SA 4.0) trains the tagger, and PUD (CC BY-SA 3.0)
  # only tests it.
  uner_ewt/en_ewt-ud-dev.iob2:
    url: https://raw.githubusercontent.com/UniversalNER/UNER_English-EWT/8ed072de2fd24022cc62458997fe96a8fe191ea4/en_ewt-ud-dev.iob2
    sha256: 0cafd881cf31d39897b6d588420fab8fbbe4423d271725c59921ac9dd49c0713
  uner_pud/en_pud-ud-test.iob2:
    url: https://raw.githubusercontent.com/UniversalNER/UNER_English-PUD/07ea0553144e3fcf3d6633efe2a075b725a0d262/en_pud-ud-test.iob2
    sha256: 71fc0e18011e930f9a1a2fb68089d732eb2035a5840677d300626c8a1dedd2fb

  # XQuAD, which guards a search model: Artetxe, Ruder & Yogatama 2020, CC BY-SA 4.0.
  xquad/xquad.en.json:
    url: https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c717524000f0d9d2f9c10a069acd9d285/xquad.en.json
    sha256: e4c57d1c9143aaa1c5d265ba5987a65f4e69528d2a98f29d6e75019b10344f29
