# The erasers and the random control at equal ranks, on DistilBERT with the CPU preset's sentences.
name: rank_sweep
expects_gpu: false
corpus: news-commentary-v11
threads: 1

models: [distilbert]
methods: [inlp, rlace, random]

sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

# For each of three attributes, so up to 744 of 768 dimensions in all.
settings:
  inlp: {rank: &ranks [8, 64, 128, 192, 224, 248]}
  rlace: {rank: *ranks}
  random: {rank: *ranks}
