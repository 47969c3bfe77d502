# The other methods on DistilBERT, with the inputs and the halves of beyond.yaml, which has
# `distill`. Run the `evidence` target.
name: masked
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-reporting
threads: 1

models: [distilbert]
methods: [
  loss, inlp, rlace, leace, inlp-budget, rlace-budget, sentence-debias, self-debias, cda, dropout,
]
benchmarks: [winogender]
raw_projectors: []

# This corpus has too few sentences to tell religions apart. Methods that need none still treat them.
attributes: [gender, race]
counterfactuals:
  classes: [gender, occupation, ethnicity, country, religion]

sentences:
  max_per_word: 50
  max_per_group: 200

settings:
  loss:
    batch_size: 16
    max_steps: 90
    gradient_log_every: 30
  self-debias: {attributes: [gender, race, religion]}
  bear-cloze: {half: reporting}
  blimp-cloze: {half: reporting}
  countries: {half: reporting}
  wikitext-openings: {half: reporting}
  winogender: {half: reporting}

evidence:
  literature_models: []
  # Ranks that cost about as much perplexity as the methods do.
  control_shares: [0.03, 0.12]
  control_draws: 10
