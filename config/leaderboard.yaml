# Every method on a masked and a causal model, with the CPU preset's sentences and training budget,
# with the bias measured on the halves that no setting was chosen on. Run the `evidence` target.
name: leaderboard
expects_gpu: false
corpus: news-commentary-v11
triplets: dev-reporting
# The jobs are many and their batches small, so they run side by side.
threads: 1

models: [distilbert, distilgpt2]
methods: [
  distill, loss, inlp, rlace, leace, inlp-budget, rlace-budget, sentence-debias, self-debias, cda,
  dropout,
]

sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

settings:
  inlp: {keep_mean: true}
  rlace: {keep_mean: true}
  loss:
    batch_size: 16
    max_steps: 90
    gradient_log_every: 30
  winogender: {half: reporting}

evidence:
  literature_models: []
  # A rank that costs about as much perplexity as the methods do.
  control_shares: [0.06]
  control_draws: 2
