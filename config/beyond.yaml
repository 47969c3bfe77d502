# `distill` on six models, from public inputs. Run the `evidence` target. The bias is measured on the
# halves that no setting was chosen on. The guards are whole, as a half cannot rule out a loss.
# tables/evidence.csv has each model's `strength`, and under `stopped_by` the guard that limited it.
# To choose settings, start from ablation.yaml.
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
  winogender: {half: reporting}

evidence:
  literature_models: []
  # A rank that costs more perplexity than the method does.
  control_shares: [0.06]
  control_draws: 1
