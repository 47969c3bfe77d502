# Causal models on two cores, on the half of dev that no setting was chosen on.
# Run the `evidence` target. For DistilGPT2 alone, add: --config "models=[distilgpt2]"
name: causal
expects_gpu: false
triplets: dev-reporting
# The jobs are many and their batches small, so they run side by side.
threads: 1

models: [distilgpt2, gpt2]
methods: [
  loss, inlp, rlace, leace, inlp-budget, rlace-budget, sentence-debias, self-debias, cda, dropout,
  distill,
]
benchmarks: [winogender]
only_on:
  loss: &small [distilgpt2]
  inlp: *small
  rlace: *small
  inlp-budget: *small
  rlace-budget: *small
  self-debias: *small
  cda: *small
  dropout: *small

# As in the CPU preset.
sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

settings:
  loss:
    batch_size: 16
    max_steps: 45
    gradient_log_every: 30
  cda: {steps: 90}
  dropout: {steps: 90}

# A causal model predicts every token, which makes each example and each sentence cost more.
evidence:
  swaps: 2
  held_out: 150
  literature_models: []
  control_shares: [0.06]
  control_draws: 2
