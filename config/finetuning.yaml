# Two models of beyond.yaml, fine-tuned on SST-2 before and after `distill`. Run the `evidence` target.
name: finetuning
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-reporting
threads: 1

models: [distilbert, distilgpt2]
methods: [distill]
benchmarks: [glue]

sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

settings:
  # The original's spread over these seeds is the control.
  glue: {tasks: [sst2], rows: 4000, epochs: 1, seeds: 5, mixed_precision: true}

# These guards choose the strength. beyond.yaml has the rest of these models' evidence.
evidence:
  judges: [bear-cloze, blimp-cloze, countries, wikitext-openings]
  swaps: 1
  held_out: 100
  literature_models: []
  control_shares: [0.06]
  control_draws: 1
