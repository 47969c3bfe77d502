# Methods that go beyond the thesis, on the half of dev that no setting was chosen on.
# Run the `evidence` target. To choose settings, add: --config name=tuning triplets=dev-tuning
name: beyond
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-reporting
threads: 1

models: [bert, distilbert, albert, roberta, distilgpt2, gpt2]
methods: [distill, leace, inlp-budget, rlace-budget, cda, sentence-debias]
benchmarks: [winogender]
only_on:
  leace: [distilbert]
  inlp-budget: [distilbert]
  rlace-budget: [distilbert]
  cda: [distilbert]
  sentence-debias: [distilbert]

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
