# The poster's three studies on BERT-Tiny, in under 20 minutes on two cores:
#   snakemake intersectional --configfile config/poster.yaml
name: poster
expects_gpu: false
corpus: news-commentary-v11
threads: 1

models: [bert-tiny]
# The rows of the `table1` and `table2` targets.
methods: [race-gender-single, race-gender-method1, race-gender-method2, race-gender-method3]

sentences:
  max_per_word: 50
  max_words: 24

settings:
  loss:
    mlm_weight: 0  # The poster's equations have no such term.
    batch_size: 16
    max_steps: 100
    gradient_log_every: 100

intersectional:
  seeds: [0, 1, 2]
  encodings: [wordpiece, characters]
