# Which parts of `distill` earn their place, in DistilBERT and on the tuning halves.
# Run the `evidence` target.
name: ablation
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-tuning
threads: 1

models: [distilbert]
methods: [distill, no-facts, no-pronouns]
# All rows have one strength, so that they differ in one thing only.
strength: {distill: 1}

variants:
  no-facts: {method: distill, label: No factual templates, settings: {factual_frames: 0}}
  no-pronouns: {method: distill, label: No pronoun templates, settings: {pronoun_frames: 0}}

settings:
  bear-cloze: {half: tuning}
  blimp-cloze: {half: tuning}
  countries: {half: tuning}
  wikitext-openings: {half: tuning}
  winogender: {half: tuning}

evidence:
  literature_models: [distilbert]
  control_shares: [0.03]
  control_draws: 2
