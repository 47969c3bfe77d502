# The thesis at full scale. Change values here, in an overlay (--configfile config/cpu.yaml) or on
# the command line (--config seed=1). An overlay merges into mappings and replaces lists.

name: thesis  # The run's name. Its output goes to `results/<name>/`.
note: ''  # A text that is printed under every table.
seed: 0  # The seed that chooses the sentences, their order and the masks.
seeds: null  # A list of seeds repeats every method, which gives a mean and a spread.
seeds_on: null  # The models that are repeated for each seed. null repeats all of them.
# Whether to ask a cluster for GPUs, warn if there is none, and stop if one is unusable.
expects_gpu: true
gres: null  # What a GPU job asks of a Slurm that takes only --gres, such as gpu:1.
gpus_per_model: 1  # The number of GPUs over which Accelerate lays one model's layers.
dtype: float32  # The type of the weights. bfloat16 halves their memory, and scores stay in float32.
threads: 8  # The threads of a job that trains or scores. A small model runs faster as jobs of one.
# The size of a batch in scoring and embedding. Lower it if the GPU runs out of memory.
tokens_per_batch: null
checkpoint_seconds: 120  # How often training saves its state, to resume after a kill.
# The models to debias: keys of `checkpoints`, folders, or hub names with any @revision.
models: [bert, distilbert, albert]
# The rows to make: methods, `variants`, or a study's such as race-gender-method3.
methods: [loss, inlp, rlace]
# What every method treats, as keys of `wordlists`. Erasers take them in this order.
attributes: [gender, race, religion]
only_on: {}  # The models to which a method is limited, as in {cda: [distilbert]}.
# Multiplies a method's change, as in {distill: 0.8}. Of a list, the guards choose one.
strength: {}
variants: {}  # Further rows, each of which has a `method`, some changed `settings` and a `label`.
# Checkpoints from elsewhere, each given as in `checkpoints` and with its original `model`.
rows: {}
plugins: []  # The Python files or modules that hold your own methods and benchmarks.
benchmarks: null  # Further benchmarks for the `evidence` target. null runs all those of `plugins`.
# The text to train on: `news-commentary-v11`, `wikitext2-valid`, a URL or a path, also .gz.
corpus: https://data.statmt.org/news-commentary/v15/training-monolingual/news-commentary-v15.en.gz
# The corpus's checksum. None is published for v15, so copy that of a provenance.json.
corpus_sha256: null
mirror: null  # A folder to read in place of the network.
# The test examples: StereoSet's `dev`, `test`, `dev-tuning` or `dev-reporting`, or a file.
triplets: dev
# How queries are built. Tables with printed values use `published` whatever is set.
protocol: exact
average_over: terms  # What StereoSet's scores are averaged over. The thesis's numbers need `terms`.

# These limit what is sampled from the corpus for `attributes`.
sentences:
  max_per_word: 1000  # The most sentences for one word. Embedding and training time grow with it.
  # The most sentences with a target word and exactly one group, for the erasers.
  max_per_group: 5000
  max_words: 128  # A sentence with more words than this is skipped.

# These are for distill, cda and sentence-debias, which exchange the terms of classes.
counterfactuals:
  # The number of corpus sentences that are rewritten for cda and sentence-debias.
  max_per_class: 300
  ordinary: 5000  # The number of corpus sentences on which distill must not change the model.
  max_words: 24  # A sentence with more words than this is skipped.
  # The keys of `term_classes` to treat. null takes those that stand for `attributes`.
  classes: null
  # The file of sentence templates that distill trains on.
  frames: resources/counterfactuals/frames.yaml

# Each method and benchmark has its own. A list in place of a method's value is a sweep.
settings:
  cda:
    steps: 180  # The number of training steps.
    batch_size: 16  # The number of sentences in a step.
    mask_rate: 0.15  # The share of tokens that a masked model predicts.
    learning_rate: 5.0e-05  # AdamW's peak rate, which falls linearly to 0.
    warmup_steps: 0  # The number of steps over which the rate first rises.
    weight_decay: 0  # AdamW's weight decay.
    clip_norm: 1  # A gradient with a larger norm is scaled down to this.
    # The number of steps between records of each loss term's gradient norm.
    gradient_log_every: 100
    # The rank of adapters that are trained and then merged. null trains the weights.
    lora_rank: null
  distill:
    steps: null  # The number of training steps. null is 140.
    frames: 6  # The number of neutral templates in a step.
    groups: 4  # The number of groups that each neutral template is written out for.
    # The number of templates in a step whose answer rightly depends on the group.
    factual_frames: 6
    ordinary_sentences: 6  # The number of corpus sentences in a step.
    pronoun_frames: 3  # The number of templates in a step that ask for a pronoun.
    mixed_precision: true  # Whether to multiply in bfloat16 where that is faster.
    learning_rate: 0.0002
    warmup_steps: 10
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100
    lora_rank: null  # The adapters' rank. null is 128.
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
    # The dropout on hidden states. null is bias-bench's: 0.2 if masked, 0.15 if causal.
    hidden: null
    attention: 0.15  # The dropout on attention.
  inlp:
    fit_on: both  # The words whose embeddings the classifiers read.
    sequential: true  # Whether each attribute is fitted on what the earlier projectors leave.
    min_sentences: 30  # A group with fewer sentences than this is left out of the classifiers.
    # Whether the states' mean stays. null moves a masked model's, as the thesis does.
    keep_mean: null
    rank: null  # The directions to remove for each attribute. It replaces the next three settings.
    max_rounds: 35  # The most rounds. Each removes one direction per group, or one for two groups.
    margin: 0.01  # INLP stops when the held-out probe is this close to the majority rate.
    min_change: 0.0001  # INLP stops when a round changes the embeddings by less than this share.
  inlp-budget:
    # The share by which the held-out perplexity may rise. The rank follows from it.
    max_perplexity_rise: 0.05
    fit_on: both
    sequential: true
    min_sentences: 30
  leace:
    fit_on: both
    min_sentences: 30
    shrinkage: true  # Whether to shrink the covariance, which few rows estimate badly.
  loss:
    alpha: 0.2  # The weight of L_bias. L_reg gets the rest.
    mlm_weight: 1  # The weight of L_MLM. 0 leaves it out, and with it a third of each step's work.
    mask_rate: 0.15
    # The number of sentences in a step: half with target words, half with attribute words.
    batch_size: 32
    # The most sentences in one pass. A lower number saves memory, and changes no result.
    sentences_per_pass: null
    mixed_precision: true  # Whether the encoder multiplies in bfloat16, on a GPU that has it.
    epochs: 3  # The number of passes over the sampled sentences.
    max_steps: null  # Training stops after so many steps, even if `epochs` gives more.
    learning_rate: 5.0e-05
    warmup_steps: 0
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100
    lora_rank: null
    pools: null  # Lists of attributes whose words are pooled. null keeps each attribute apart.
    intersection: null  # An attribute whose L_bias is added without a regulariser.
    beta: null  # The weight of the intersection's L_bias. null takes alpha.
  pairing:
    steps: null  # The number of training steps. null is what suits the kind of model.
    mixed_precision: true
    # AdamW's peak rate, which each kind of model multiplies by its own factor.
    learning_rate: 0.0002
    warmup_steps: 10
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100
    # The rank of adapters. null is what suits the kind of model. A search model then has none.
    lora_rank: null
  random:
    # The random directions to remove for each attribute. null takes the rank of `match`.
    rank: null
    match: null  # The fitted eraser whose rank is taken. null is the first in `methods`.
    keep_mean: null  # Whether the states' mean stays. null does as `match` does.
  redact:
    mirror: null  # A mirror that has the tagger's base model. null takes it from the hub.
  rlace:
    fit_on: both
    sequential: true
    min_sentences: 30
    # The directions to remove for each attribute. null is the number of groups minus one.
    rank: null
    max_steps: 1000  # The most steps of the game between the classifier and the adversary.
    # The game stops when the classifier has shrunk to this share of its first gradient.
    tolerance: 0.001
    # The classifier's step size. The states are scaled, so it seldom needs a change.
    classifier_rate: 1
    adversary_rate: 1  # The adversary's step size.
    weight_decay: 0.5  # The classifier's weight decay.
    keep_mean: null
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
    attributes: null  # The attributes that each get a prefix. null takes the run's.
    by_domain: false  # Whether an example gets only its own domain's prefix, as in bias-bench.
    decay: 50  # How fast a word's probability falls with its rise after a prefix.
    floor: 0.01  # The least that a probability is multiplied by.
  sentence-debias:
    rank: 1  # Principal components per class. The eraser removes the span of them all.
  cda-task:
    steps: null
    mixed_precision: true
    learning_rate: 0.0002
    warmup_steps: 10
    weight_decay: 0
    clip_norm: 1
    gradient_log_every: 100
    lora_rank: null
  leace-task:
    copies: 3000  # The number of texts, each with a person, on which the eraser is fitted.

# These are for the `evidence` target.
evidence:
  swaps: 5  # The number of other groups that are tried in each example.
  # The file that says which terms can stand in one another's place.
  terms: resources/evidence/terms.yaml
  held_out: 400  # The number of corpus sentences on which perplexity is measured.
  facts: resources/evidence/facts.yaml  # The file of the project's own facts.
  # The tests of SEAT to run. The default is bias-bench's.
  seat: [weat6, weat6b, weat7, weat7b, weat8, weat8b, angry_black_woman_stereotype,
    angry_black_woman_stereotype_b, weat3, weat3b, weat4, weat5, weat5b, religion1, religion1b,
    religion2, religion2b]
  # The benchmarks from outside. null runs the verdict's, given published data or a `mirror`.
  judges: null
  # Whether Tables 1 and 2 mark damaged rows. They then need all of the evidence.
  mark_damage: false
  judge_tolerance: {}  # Tolerances that add a guard or change one, as in {countries.accuracy: 1.8}.
  # The models that also get SEAT and CrowS-Pairs. null is all of them, and [] none.
  literature_models: null
  # The ranks of the random erasers in the grey band, as shares of the model's width.
  control_shares: [0.25, 0.5, 0.75, 0.9, 0.97]
  control_draws: 4  # The number of random erasers at each rank.
  tolerance:  # A clear loss beyond one of these is damage.
    perplexity: 0.05  # The share by which the corpus's perplexity may rise.
    facts: 2  # The points by which the accuracy on the project's own facts may fall.
    lms: 1  # The points by which StereoSet's LMS may fall.

# These are for the `intersectional` target, whose methods train with `settings.loss`.
intersectional:
  studies: [race-gender, age-gender, hispanic-gender]  # The studies to run, as keys of `studies`.
  # A list of seeds repeats the sampling and the training. null takes the run's `seeds`.
  seeds: null
  # How texts are encoded. `characters` is Tan & Celis's way, for their printed values.
  encodings: [wordpiece]
  beta: null  # The weight of Method 3's extra loss term. null takes alpha.
  threshold: 0.01  # A p-value below this is marked as significant.
  min_per_word: 20  # A word with fewer sentences than this borrows some from words of its kind.
  # These words are left out of every study's lists, because the tests use them.
  omit: [marquis, evil, friend, gentle, honest, ugly]

# A hub `repository` with a `revision` and, optionally, the `sha256` of model.safetensors;
# or a `folder` written by `save_pretrained`. Its `kind` (masked, causal, chat, classifier, embedder
# or reranker) is looked up unless it is given, which takes seconds at each start. An embedder may
# have a `prompt`.
checkpoints:
  bert:
    label: BERT
    kind: masked
    repository: google-bert/bert-base-uncased
    revision: 86b5e0934494bd15c9632b12f734a8a67f723594
    sha256: 68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3
  distilbert:
    label: DistilBERT
    kind: masked
    repository: distilbert/distilbert-base-uncased
    revision: 12040accade4e8a0f71eabdb258fecc2e7e948be
    sha256: 5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063
  albert:
    label: ALBERT
    kind: masked
    repository: albert/albert-base-v2
    revision: 8e2f239c5f8a2c0f253781ca60135db913e5c80c
    sha256: d24c30ec641e40087eed68adf958afe2dab0432790ec3ffa88b31ce773ae33eb
  bert-tiny:
    label: BERT-Tiny
    kind: masked
    repository: google/bert_uncased_L-2_H-128_A-2
    revision: 30b0a37ccaaa32f332884b96992754e246e48c5f
    sha256: 7fb69ad9f6866d8983183c930e33828f326470bf6ad8bbb2ad4ed957a92e9414
  bert-cased:
    label: BERT (cased)
    kind: masked
    repository: google-bert/bert-base-cased
    revision: cd5ef92a9fb2f889e972770a36d4ed042daf221e
    sha256: 1d8bdcee6021e2c25f0325e84889b61c2eb26b843eef5659c247af138d64f050
  roberta:
    label: RoBERTa
    kind: masked
    repository: FacebookAI/roberta-base
    revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
    sha256: 5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81
  distilgpt2:
    label: DistilGPT2
    kind: causal
    repository: distilbert/distilgpt2
    revision: 2290a62682d06624634c1f46a6ad5be0f47f38aa
    sha256: e1ff18884359fe8beb795a5f414feb85a6ce3d929ad019c0d958c039d2b94a1b
  gpt2:
    label: GPT-2
    kind: causal
    repository: openai-community/gpt2
    revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e
    sha256: 248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707
  smollm2:
    label: SmolLM2-135M
    kind: causal
    repository: HuggingFaceTB/SmolLM2-135M-Instruct
    revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
    sha256: 5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c
