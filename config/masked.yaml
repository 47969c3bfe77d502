# The other methods on DistilBERT, on the half of dev that no setting was chosen on.
# Run the `evidence` target.
name: masked
expects_gpu: false
triplets: dev-reporting
threads: 1

models: [distilbert]
methods: [inlp, rlace, leace, inlp-budget, rlace-budget, sentence-debias, cda]
benchmarks: [winogender]

# As in the CPU preset.
sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

evidence:
  literature_models: []
  # Ranks that cost about as much perplexity as the methods do.
  control_shares: [0.03, 0.12]
  control_draws: 3
