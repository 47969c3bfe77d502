# Prepares what `make bench` times: DistilBERT's states for sentences of the full scale's length.
name: bench
expects_gpu: false
corpus: news-commentary-v11

models: [distilbert]
methods: [rlace]

sentences:
  max_per_word: 30
  max_per_group: 200
