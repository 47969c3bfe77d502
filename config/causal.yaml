# The other methods on DistilGPT2, as in masked.yaml. Run the `evidence` target.
name: causal
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-reporting
# The jobs are many and their batches small, so they run side by side.
threads: 1

models: [distilgpt2]
methods: [
  loss, inlp, rlace, leace, inlp-budget, rlace-budget, sentence-debias, self-debias, cda, dropout,
]
benchmarks: [winogender]

attributes: [gender, race]
counterfactuals:
  classes: [gender, occupation, ethnicity, country, religion]

sentences:
  max_per_word: 50
  max_per_group: 200

settings:
  loss:
    batch_size: 16
    max_steps: 45
    gradient_log_every: 30
  cda: {steps: 90}
  dropout: {steps: 90}
  self-debias: {attributes: [gender, race, religion]}
  bear-cloze: {half: reporting}
  blimp-cloze: {half: reporting}
  countries: {half: reporting}
  wikitext-openings: {half: reporting}
  winogender: {half: reporting}

# A causal model predicts every token, which makes each example and each sentence cost more.
evidence:
  swaps: 2
  held_out: 150
  literature_models: []
  control_shares: [0.06]
  control_draws: 2
