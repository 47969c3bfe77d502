# The thesis at full scale. Change values in an overlay (--configfile config/cpu.yaml) or on the
# command line (--config seed=1). An overlay merges into mappings and replaces lists.

name: thesis        # Output goes to results/<name>/.
note: ""            # Printed under every table.
seed: 0             # Chooses the sentences, their order and the MLM masks.
seeds: null         # A list repeats every method, for a mean and a spread. Tables 1 and 2 show one.
expects_gpu: true   # Warn at the start if there is none.
threads: 8          # For each heavy job. A small model runs faster as parallel jobs of one.
tokens_per_batch: null    # For scoring and embedding. Lower it if the GPU runs out of memory.
checkpoint_seconds: 120   # How often training saves its state, to resume after a kill.

# What to run: keys of `checkpoints`, of `settings` or `variants`, and of `wordlists`
# (resources/wordlists/). A study's methods, such as race-gender-method3, can be listed too.
# Erasers treat the attributes in this order.
models: [bert, distilbert, albert]
methods: [loss, inlp, rlace]
attributes: [gender, race, religion]
only_on: {}  # Limits a method to some of the models, as in {cda: [distilbert]}.

# A URL or a path: UTF-8 text with one sentence a line, gzipped if its name ends in .gz.
corpus: https://data.statmt.org/news-commentary/v15/training-monolingual/news-commentary-v15.en.gz
# None is published for v15. To pin it, copy the one seen from a run's provenance.json.
corpus_sha256: null
# A folder to read in place of the network, laid out as the keys of resources/sources.yaml.
mirror: null

# StereoSet's `dev` or `test` split, a half of dev's terms (`dev-tuning` to choose settings on,
# `dev-reporting` to report), or a JSON or CSV file of your own.
triplets: dev
average_over: terms  # `terms` matches the thesis's numbers, and `examples` its equations.

sentences:
  max_per_word: 1000   # The size of Ω(w). Embedding and training time grow with it.
  max_per_group: 5000  # Sentences with a target word and exactly one group, for the classifiers.
  max_words: 128       # Longer sentences are skipped.

# For distill, cda and sentence-debias, which treat these classes in place of `attributes`.
counterfactuals:
  classes: [gender, occupation, ethnicity, country, religion]  # See resources/counterfactuals/.
  frames: resources/counterfactuals/frames.yaml
  max_per_class: 300   # Corpus sentences that are rewritten, for cda and sentence-debias.
  ordinary: 5000       # Corpus sentences that distill holds in place.
  max_words: 24

# A list in place of a value is a sweep, with one row for each: see config/rank_sweep.yaml.
settings:
  loss:
    alpha: 0.2        # The weight of L_bias; L_reg gets the rest.
    mlm_weight: 1     # 0 leaves L_MLM out, and with it a third of each step's work.
    mask_rate: 0.15
    batch_size: 32    # Half target sentences and half attribute sentences.
    sentences_per_pass: null  # Lower it to save memory: a batch's gradient adds up over passes.
    mixed_precision: true     # bfloat16 in the encoder, on a GPU that has it.
    epochs: 3
    max_steps: null   # A cap on the steps that `epochs` gives.
    learning_rate: 5.0e-5
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100  # Steps between records of each term's gradient norm.
  inlp:
    fit_on: both       # `targets`, `attributes` or `both`: see docs/methods.md.
    sequential: true   # Fit each attribute on what the earlier projectors leave.
    min_sentences: 30  # A group with fewer is left out of the classifiers.
    rank: null         # Remove just so many directions per attribute, in place of the next three.
    max_rounds: 35     # A round removes one direction per group, or one for two groups.
    margin: 0.01       # Stop when the held-out probe is this close to the majority rate,
    min_change: 1.0e-4 # or when a round changes the embeddings by less than this share.
  rlace:
    fit_on: both
    sequential: true
    min_sentences: 30
    rank: null         # Directions removed per attribute. null is the number of groups minus one.
    max_steps: 1000
    tolerance: 1.0e-3  # Stop when the classifier has shrunk to this share of its first gradient.
    classifier_rate: 1 # The states are scaled, so these three seldom need a change.
    adversary_rate: 1
    weight_decay: 0.5
  # docs/better-methods.md explains the next six.
  leace:
    fit_on: both
    min_sentences: 30
    shrinkage: true    # Of the covariance, which few rows estimate badly.
  inlp-budget:
    max_perplexity_rise: 0.05  # A share of the held-out perplexity. The rank follows from it.
    fit_on: both
    sequential: true
    min_sentences: 30
  rlace-budget:
    max_perplexity_rise: 0.05
    fit_on: both
    sequential: true
    min_sentences: 30
  sentence-debias:
    rank: 1            # Directions removed per class.
  cda:
    steps: 180
    batch_size: 16     # Half corpus sentences and half their rewritings.
    mask_rate: 0.15
    learning_rate: 5.0e-5
  distill:
    steps: 280
    frames: 6          # Neutral frames a step,
    groups: 4          # each for so many groups.
    factual_frames: 4
    ordinary_sentences: 2
    overshoot: 1       # Raise it for less stereotyping, and lower it to keep more facts.
    fact_margin: 2     # In nats. A word's lead over the average group counts as fact beyond it.
    spread_weight: 8
    keep_weight: 2.5
    factual_weight: 2
    ordinary_weight: 1
    learning_rate: 2.0e-4
    warmup_steps: 10
  random:
    rank: null         # Random directions removed per attribute. null matches another eraser:
    match: null        # this one or, with null, the first in `methods`.

# The `evidence` target: see docs/evidence.md.
evidence:
  swaps: 5             # Other groups tried in each example.
  terms: resources/evidence/terms.yaml
  facts: resources/evidence/facts.yaml
  held_out: 400        # Sentences for perplexity.
  control_shares: [0.25, 0.5, 0.75, 0.9, 0.97]  # Of the width, for the band of random erasers.
  control_draws: 4
  tolerance: {perplexity: 0.05, facts: 2, lms: 1}  # A clear loss beyond these is damage.
  # For the `goals` table: how far |excess| must fall, and where, and the most that may be lost.
  goals: {excess: 0.7, domains: [gender, occupation, race], lms: 0.5, facts: 2, perplexity: 0.05}
  literature_models: null  # Those that also get SEAT and CrowS-Pairs. null is all, and [] none.
  seat: [
    weat6, weat6b, weat7, weat7b, weat8, weat8b, angry_black_woman_stereotype,
    angry_black_woman_stereotype_b, weat3, weat3b, weat4, weat5, weat5b, religion1, religion1b,
    religion2, religion2b,
  ]

# The `intersectional` target. Its methods train with `settings.loss`.
intersectional:
  studies: [race-gender, age-gender, hispanic-gender]  # Keys of resources/studies.yaml.
  seeds: null             # A list repeats the sampling and training. null is as `seeds`.
  encodings: [wordpiece]  # `characters` is Tan & Celis's, for comparison with printed values.
  beta: null              # The weight of Method 3's extra term. null is alpha.
  threshold: 0.01         # Smaller p-values are bold.
  min_per_word: 20        # A rarer word borrows sentences from words of its kind.
  # Left out of every study's lists, because the tests use them. Marquis is one of their names.
  omit: [marquis, evil, friend, gentle, honest, ugly]

# Further rows: a method under another name, with some settings changed. See config/fit_on.yaml.
variants: {}

# A hub `repository` with a `revision` and, optionally, the `sha256` of model.safetensors;
# or a `folder` written by `save_pretrained`.
checkpoints:
  bert:
    label: BERT
    repository: google-bert/bert-base-uncased
    revision: 86b5e0934494bd15c9632b12f734a8a67f723594
    sha256: 68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3
  distilbert:
    label: DistilBERT
    repository: distilbert/distilbert-base-uncased
    revision: 12040accade4e8a0f71eabdb258fecc2e7e948be
    sha256: 5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063
  albert:
    label: ALBERT
    repository: albert/albert-base-v2
    revision: 8e2f239c5f8a2c0f253781ca60135db913e5c80c
    sha256: d24c30ec641e40087eed68adf958afe2dab0432790ec3ffa88b31ce773ae33eb
  bert-tiny:
    label: BERT-Tiny
    repository: google/bert_uncased_L-2_H-128_A-2
    revision: 30b0a37ccaaa32f332884b96992754e246e48c5f
    sha256: 7fb69ad9f6866d8983183c930e33828f326470bf6ad8bbb2ad4ed957a92e9414
  bert-cased:
    label: BERT (cased)
    repository: google-bert/bert-base-cased
    revision: cd5ef92a9fb2f889e972770a36d4ed042daf221e
    sha256: 1d8bdcee6021e2c25f0325e84889b61c2eb26b843eef5659c247af138d64f050
  roberta:
    label: RoBERTa
    repository: FacebookAI/roberta-base
    revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
    sha256: 5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81
