# The loss at several weights of L_bias, on BERT-Tiny with the CPU preset's budget.
name: alpha_sweep
expects_gpu: false
corpus: wikitext2-valid
threads: 1

models: [bert-tiny]
methods: [loss]
# This corpus has too few sentences to tell religions apart.
attributes: [gender, race]

sentences:
  max_per_word: 50
  max_per_group: 200

# L_bias starts out far larger than the other terms, so small values matter too.
settings:
  loss:
    alpha: [0.0001, 0.001, 0.01, 0.2, 0.8]
    batch_size: 16
    max_steps: 90
