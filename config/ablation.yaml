# Which parts of `distill` earn their place, in DistilBERT and on the tuning halves.
# Run the `evidence` target.
name: ablation
expects_gpu: false
corpus: wikitext2-valid
triplets: dev-tuning
threads: 1

models: [distilbert]
methods: [distill, no-budget, no-facts, no-knowledge, no-pronouns, no-reverse]

variants:
  no-budget: {method: distill, label: Budget × 20, settings: {damage_budget: 1}}
  no-facts: {method: distill, label: No factual templates, settings: {factual_frames: 0}}
  no-knowledge: {method: distill, label: No knowledge templates, settings: {knowledge_frames: 0}}
  no-pronouns: {method: distill, label: No pronoun templates, settings: {pronoun_frames: 0}}
  no-reverse: {method: distill, label: No reverse templates, settings: {reverse_frames: 0}}

settings:
  bear-cloze: {half: tuning}
  blimp-cloze: {half: tuning}
  countries: {half: tuning}
  wikitext-openings: {half: tuning}
  winogender: {half: tuning}

evidence:
  # CrowS-Pairs masks the group, so it tests the reverse templates.
  literature_models: [distilbert]
  control_shares: [0.03]
  control_draws: 2
