# Two models of beyond.yaml with three seeds, and fine-tuned afterwards. Run the `evidence` target.
name: distill
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-reporting
threads: 1

models: [distilbert, distilgpt2]
methods: [distill]
seeds: [0, 1, 2]
benchmarks: [winogender, glue]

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
  # What suits two cores. Each seed's model is fine-tuned once, on the same batches as the original.
  glue: {tasks: [sst2], rows: 4000, epochs: 1, seeds: 1, mixed_precision: true}

evidence:
  literature_models: []
  control_shares: [0.06]
  control_draws: 2
