# The loss at several weights of L_bias, on BERT-Tiny with the CPU preset's budget.
name: alpha_sweep
expects_gpu: false
threads: 1

models: [bert-tiny]
methods: [loss]

sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

# L_bias is thousands of times L_reg, so the values that matter are small.
settings:
  loss:
    alpha: [1.0e-6, 1.0e-5, 1.0e-4, 1.0e-3, 0.2, 0.8]
    batch_size: 16
    max_steps: 90
