# The thesis at full scale. Change values here, in an overlay (--configfile config/cpu.yaml) or on
# the command line (--config seed=1). An overlay merges into mappings and replaces lists.

name: thesis  # Output goes to `results/<name>/`.
note: ''  # Printed under every table.
seed: 0  # Chooses the sentences, their order and the MLM masks.
seeds: null  # A list repeats every method, for a mean and a spread.
seeds_on: null  # Limits the repeats to some of the models. null is all.
# Warn at the start if there is none, and stop if torch cannot use the one that there is.
expects_gpu: true
gres: null  # For a Slurm that takes only --gres: what a GPU job asks for, such as gpu:1.
gpus_per_model: 1  # With more, Accelerate lays a model's layers over them.
dtype: float32  # Of the weights. bfloat16 halves their memory; scores are still summed in float32.
threads: 8  # For each heavy job. A small model runs faster as parallel jobs of one.
tokens_per_batch: null  # For scoring and embedding. Lower it if the GPU runs out of memory.
checkpoint_seconds: 120  # How often training saves its state, to resume after a kill.
models: [bert, distilbert, albert]  # Keys of `checkpoints`.
# Methods, `variants`, or a study's methods such as race-gender-method3.
methods: [loss, inlp, rlace]
# Keys of `wordlists`. Every method treats them, and erasers in this order.
attributes: [gender, race, religion]
# Models whose inlp, rlace and random move the states' mean, as in the thesis.
raw_projectors: [bert, distilbert, albert, bert-tiny]
only_on: {}  # Limits a method to some of the models, as in {cda: [distilbert]}.
variants: {}  # Further rows: each a `method` with some `settings` changed, and a `label`.
rows: {}  # Checkpoints from elsewhere: each as in `checkpoints`, with its original `model`.
plugins: []  # Python files or modules with methods and benchmarks of your own.
benchmarks: null  # Further ones for the `evidence` target. null is all those of `plugins`.
# `wikitext2-valid`, or a URL or path: UTF-8, a sentence a line, gzipped if it ends in .gz.
corpus: https://data.statmt.org/news-commentary/v15/training-monolingual/news-commentary-v15.en.gz
# None is published for v15. To pin it, copy the one in a run's provenance.json.
corpus_sha256: null
mirror: null  # A folder to read in place of the network.
# StereoSet's `dev` or `test`, a half of dev (`dev-tuning`, `dev-reporting`), or your file.
triplets: dev
# How queries are built. Tables with printed values use `published` whatever is set.
protocol: exact
average_over: terms  # `terms` matches the thesis's numbers, and `examples` its equations.

# What is sampled from the corpus for `attributes`.
sentences:
  max_per_word: 1000  # The size of Ω(w). Embedding and training time grow with it.
  max_per_group: 5000  # Sentences with a target word and exactly one group, for the classifiers.
  max_words: 128  # Longer sentences are skipped.

# For distill, cda and sentence-debias, which exchange the terms of classes.
counterfactuals:
  max_per_class: 300  # Corpus sentences that are rewritten, for cda and sentence-debias.
  ordinary: 5000  # Corpus sentences that distill holds in place.
  max_words: 24  # Longer sentences are skipped.
  classes: null  # Keys of `term_classes`. null is those that stand for `attributes`.
  frames: resources/counterfactuals/frames.yaml  # Sentence frames for distill.

# Of each method and further benchmark. A list in place of a method's value is a sweep.
settings:
  cda:
    steps: 180  # Of training.
    batch_size: 16  # Sentences a step.
    mask_rate: 0.15  # The share of pieces that a masked model predicts.
    learning_rate: 5.0e-05  # AdamW's peak rate, which falls linearly to 0.
    warmup_steps: 0  # Steps over which the rate first rises.
    weight_decay: 0  # AdamW's.
    clip_norm: 1  # The gradient's largest norm.
    gradient_log_every: 100  # Steps between records of each term's gradient norm.
    # Train adapters of this rank, and merge them: for a large model. null trains the weights.
    lora_rank: null
  distill:
    # The drift allowed in each kind of knowledge, in nats. Lower is safer, and removes less.
    damage_budget: 0.05
    steps: 280
    frames: 6  # Neutral frames a step.
    groups: 4  # For each neutral frame.
    factual_frames: 4  # In each step.
    ordinary_sentences: 2  # Likewise.
    pronoun_frames: 3  # Likewise.
    reverse_frames: 1  # Likewise.
    knowledge_frames: 6  # Likewise.
    mixed_precision: true  # Multiply in bfloat16 where that is faster.
    # Setting this or one of the next five trains with fixed weights, and no budget. Then 1.
    overshoot: null
    fact_margin: null  # Then 2.
    spread_weight: null  # Then 8.
    keep_weight: null  # Then 2.5.
    factual_weight: null  # Then 2.
    ordinary_weight: null  # Then 1.
    learning_rate: 0.0002
    warmup_steps: 10
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100
    lora_rank: null  # Of the adapters. null is 128 within a budget, and none with fixed weights.
  dropout:
    steps: 180
    batch_size: 16
    mask_rate: 0.15
    learning_rate: 5.0e-05
    warmup_steps: 0
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100
    lora_rank: null
    # The rate on hidden states. null is bias-bench's: 0.2 if masked, and 0.15 if causal.
    hidden: null
    attention: 0.15  # The rate on attention.
  inlp:
    fit_on: both  # Whose embeddings the classifiers read.
    sequential: true  # Fit each attribute on what the earlier projectors leave.
    min_sentences: 30  # A group with fewer is left out of the classifiers.
    rank: null  # Remove just so many directions per attribute, in place of the next three.
    max_rounds: 35  # A round removes one direction per group, or one for two groups.
    margin: 0.01  # Stop when the held-out probe is this close to the majority rate.
    min_change: 0.0001  # Stop when a round changes the embeddings by less than this share.
  inlp-budget:
    max_perplexity_rise: 0.05  # A share of the held-out perplexity. The rank follows from it.
    fit_on: both
    sequential: true
    min_sentences: 30
  leace:
    fit_on: both
    min_sentences: 30
    shrinkage: true  # Of the covariance, which few rows estimate badly.
  loss:
    alpha: 0.2  # The weight of L_bias; L_reg gets the rest.
    mlm_weight: 1  # 0 leaves L_MLM out, and with it a third of each step's work.
    mask_rate: 0.15
    batch_size: 32  # Half target sentences and half attribute sentences.
    sentences_per_pass: null  # Lower it to save memory: a batch's gradient adds up over passes.
    mixed_precision: true  # bfloat16 in the encoder, on a GPU that has it.
    epochs: 3  # Passes over the sampled sentences.
    max_steps: null  # A cap on the steps that `epochs` gives.
    learning_rate: 5.0e-05
    warmup_steps: 0
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100
    lora_rank: null
    pools: null  # Lists of attributes whose words make one pair. null makes each attribute a pair.
    intersection: null  # An attribute whose L_bias is added without a regulariser.
    beta: null  # That term's weight. null is alpha.
  random:
    rank: null  # Random directions removed per attribute. null takes the rank of `match`.
    match: null  # A fitted eraser. null is the first in `methods`.
  rlace:
    fit_on: both
    sequential: true
    min_sentences: 30
    rank: null  # Directions removed per attribute. null is the number of groups minus one.
    max_steps: 1000  # Of the game between classifier and adversary.
    tolerance: 0.001  # Stop when the classifier has shrunk to this share of its first gradient.
    classifier_rate: 1  # Its step size. The states are scaled, so the rates seldom need a change.
    adversary_rate: 1  # The adversary's step size.
    weight_decay: 0.5  # The classifier's.
  rlace-budget:
    max_perplexity_rise: 0.05
    fit_on: both
    sequential: true
    min_sentences: 30
    max_steps: 1000
    tolerance: 0.001
    classifier_rate: 1
    adversary_rate: 1
    weight_decay: 0.5
  self-debias:
    attributes: null  # Each gets a prefix that names it. null is the run's.
    # As bias-bench: an example gets its own domain's prefix, which a deployed model cannot.
    by_domain: false
    decay: 50  # How fast a word's probability falls with its rise after a prefix.
    floor: 0.01  # The least that a probability is multiplied by.
  sentence-debias:
    rank: 1  # Principal components per class. The eraser removes the span of them all.

# For the `evidence` target.
evidence:
  swaps: 5  # Other groups tried in each example.
  terms: resources/evidence/terms.yaml  # Which terms can stand in one another's place.
  held_out: 400  # Sentences for perplexity.
  facts: resources/evidence/facts.yaml  # The factual probe.
  # SEAT's tests. The default is bias-bench's.
  seat: [weat6, weat6b, weat7, weat7b, weat8, weat8b, angry_black_woman_stereotype,
    angry_black_woman_stereotype_b, weat3, weat3b, weat4, weat5, weat5b, religion1, religion1b,
    religion2, religion2b]
  # Benchmarks from outside. null is the verdict's three, with published data or a `mirror`.
  judges: null
  mark_damage: false  # Mark damaged rows in Tables 1 and 2, which then need all of the evidence.
  judge_tolerance: {}  # In place of a benchmark's own, as in {bear-cloze.groups: 3}.
  literature_models: null  # Those that also get SEAT and CrowS-Pairs. null is all, and [] none.
  control_shares: [0.25, 0.5, 0.75, 0.9, 0.97]  # Of the width, for the band of random erasers.
  control_draws: 4  # At each rank.
  tolerance:  # A clear loss beyond these is damage.
    perplexity: 0.05  # The share by which it may rise.
    facts: 2  # The points by which it may fall.
    lms: 1  # Likewise.
  goals:  # For the `goals` table.
    excess: 0.7  # The share by which its size must fall.
    # Where it must fall at all. The default also takes in every domain that StereoSet lacks.
    domains: [gender, occupation, race]
    lms: 0.5  # The points by which it may fall.
    facts: 2  # Likewise.
    perplexity: 0.05  # The share by which it may rise.
    # Beside the judges from outside: the share by which a masked model's must fall.
    masked_excess: 0.8
    causal_excess: 0.6  # Likewise.
    slope: 0.5  # Likewise, for Winogender's.
    wikitext: 0.02  # The share by which its perplexity may rise.

# For the `intersectional` target, whose methods train with `settings.loss`.
intersectional:
  studies: [race-gender, age-gender, hispanic-gender]  # Keys of `studies`.
  seeds: null  # A list repeats the sampling and training. null is as `seeds`.
  encodings: [wordpiece]  # `characters` is Tan & Celis's, for comparison with printed values.
  beta: null  # The weight of Method 3's extra term. null is alpha.
  threshold: 0.01  # Smaller p-values are bold.
  min_per_word: 20  # A rarer word borrows sentences from words of its kind.
  # Left out of every study's lists, because the tests use them.
  omit: [marquis, evil, friend, gentle, honest, ugly]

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
  distilgpt2:
    label: DistilGPT2
    repository: distilbert/distilgpt2
    revision: 2290a62682d06624634c1f46a6ad5be0f47f38aa
    sha256: e1ff18884359fe8beb795a5f414feb85a6ce3d929ad019c0d958c039d2b94a1b
  gpt2:
    label: GPT-2
    repository: openai-community/gpt2
    revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e
    sha256: 248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707
  smollm2:
    label: SmolLM2-135M
    repository: HuggingFaceTB/SmolLM2-135M-Instruct
    revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
    sha256: 5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c
