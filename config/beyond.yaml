# `distill` on six models, from public inputs, on the halves of dev and of each benchmark that no
# setting was chosen on. Run the `evidence` target. To choose settings, start from ablation.yaml.
name: beyond
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-reporting
threads: 1

models: [bert, distilbert, albert, roberta, distilgpt2, gpt2]
methods: [distill]

# As in the CPU preset.
sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

settings:
  bear-cloze: {half: reporting}
  blimp-cloze: {half: reporting}
  countries: {half: reporting}
  wikitext-openings: {half: reporting}
  winogender: {half: reporting}

evidence:
  literature_models: []
  # A rank that costs more perplexity than the method does.
  control_shares: [0.06]
  control_draws: 2
