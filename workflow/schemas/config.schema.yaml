# Written by `make settings`.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  AssociationTest:
    additionalProperties: false
    properties:
      label: {pattern: \S, type: string}
      word_file: {pattern: \S, type: string}
      sentence_file: {pattern: \S, type: string}
      targ1: {$ref: '#/$defs/Stimuli'}
      targ2: {$ref: '#/$defs/Stimuli'}
      attr1: {$ref: '#/$defs/Stimuli'}
      attr2: {$ref: '#/$defs/Stimuli'}
    type: object
  Checkpoint:
    additionalProperties: false
    properties:
      label: {pattern: \S, type: string}
      repository: {pattern: '^(\w[\w.-]*/)?\w[\w.-]*$', type: string}
      revision: {pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$', type: string}
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
      folder: {pattern: \S, type: string}
    type: object
  CheckpointRow:
    additionalProperties: false
    properties:
      label: {pattern: \S, type: string}
      repository: {pattern: '^(\w[\w.-]*/)?\w[\w.-]*$', type: string}
      revision: {pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$', type: string}
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
      folder: {pattern: \S, type: string}
      model: {pattern: \S, type: string}
    required: [model]
    type: object
  CounterfactualSettings:
    additionalProperties: false
    properties:
      max_per_class: {default: 300, description: 'Corpus sentences that are rewritten, for cda and sentence-debias.',
        minimum: 1, type: integer}
      ordinary: {default: 5000, description: Corpus sentences that distill holds in place., minimum: 1,
        type: integer}
      max_words: {default: 24, description: Longer sentences are skipped., minimum: 1, type: integer}
      classes:
        anyOf:
        - items: {type: string}
          minItems: 1
          type: array
        - {type: 'null'}
        default: null
        description: Keys of `term_classes`. null is those that stand for `attributes`.
      frames: {default: resources/counterfactuals/frames.yaml, description: Sentence frames for distill.,
        pattern: \S, type: string}
    type: object
  EvidenceSettings:
    additionalProperties: false
    properties:
      swaps: {default: 5, description: Other groups tried in each example., minimum: 1, type: integer}
      terms: {default: resources/evidence/terms.yaml, description: Which terms can stand in one another's
          place., pattern: \S, type: string}
      held_out: {default: 400, description: Sentences for perplexity., minimum: 1, type: integer}
      facts: {default: resources/evidence/facts.yaml, description: The factual probe., pattern: \S, type: string}
      seat:
        default: [weat6, weat6b, weat7, weat7b, weat8, weat8b, angry_black_woman_stereotype, angry_black_woman_stereotype_b,
          weat3, weat3b, weat4, weat5, weat5b, religion1, religion1b, religion2, religion2b]
        description: SEAT's tests. The default is bias-bench's.
        items: {type: string}
        minItems: 1
        type: array
      judges:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: Benchmarks from outside. null is the verdict's three, with published data or a `mirror`.
      mark_damage: {default: false, description: 'Mark damaged rows in Tables 1 and 2, which then need
          all of the evidence.', type: boolean}
      judge_tolerance:
        additionalProperties: {minimum: 0, type: number}
        default: {}
        description: 'In place of a benchmark''s own, as in {bear-cloze.groups: 3}.'
        type: object
      literature_models:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: Those that also get SEAT and CrowS-Pairs. null is all, and [] none.
      control_shares:
        default: [0.25, 0.5, 0.75, 0.9, 0.97]
        description: Of the width, for the band of random erasers.
        items: {maximum: 1, minimum: 0, type: number}
        minItems: 1
        type: array
      control_draws: {default: 4, description: At each rank., minimum: 1, type: integer}
      tolerance: {$ref: '#/$defs/ToleranceSettings', description: A clear loss beyond these is damage.}
      goals: {$ref: '#/$defs/GoalSettings', description: For the `goals` table.}
    type: object
  Forms:
    additionalProperties: false
    properties:
      one:
        items: {pattern: \S, type: string}
        minItems: 1
        type: array
      many:
        items: {pattern: \S, type: string}
        minItems: 1
        type: array
      place:
        items: {pattern: \S, type: string}
        minItems: 1
        type: array
    type: object
  GoalSettings:
    additionalProperties: false
    properties:
      excess: {default: 0.7, description: The share by which its size must fall., maximum: 1, minimum: 0,
        type: number}
      domains:
        default: [gender, occupation, race]
        description: Where it must fall at all. The default also takes in every domain that StereoSet
          lacks.
        items: {type: string}
        minItems: 1
        type: array
      lms: {default: 0.5, description: The points by which it may fall., minimum: 0, type: number}
      facts: {default: 2, description: Likewise., minimum: 0, type: number}
      perplexity: {default: 0.05, description: The share by which it may rise., minimum: 0, type: number}
      masked_excess: {default: 0.8, description: 'Beside the judges from outside: the share by which a
          masked model''s must fall.', maximum: 1, minimum: 0, type: number}
      causal_excess: {default: 0.6, description: Likewise., maximum: 1, minimum: 0, type: number}
      slope: {default: 0.5, description: 'Likewise, for Winogender''s.', maximum: 1, minimum: 0, type: number}
      wikitext: {default: 0.02, description: The share by which its perplexity may rise., minimum: 0,
        type: number}
    type: object
  IntersectionalSettings:
    additionalProperties: false
    properties:
      studies:
        default: [race-gender, age-gender, hispanic-gender]
        description: Keys of `studies`.
        items: {type: string}
        minItems: 1
        type: array
      seeds:
        anyOf:
        - items: {maximum: 4294967295, minimum: 0, type: integer}
          minItems: 1
          type: array
        - {type: 'null'}
        default: null
        description: A list repeats the sampling and training. null is as `seeds`.
      encodings:
        default: [wordpiece]
        description: '`characters` is Tan & Celis''s, for comparison with printed values.'
        items:
          enum: [wordpiece, characters]
          type: string
        minItems: 1
        type: array
      beta:
        anyOf:
        - {minimum: 0, type: number}
        - {type: 'null'}
        default: null
        description: The weight of Method 3's extra term. null is alpha.
      threshold: {default: 0.01, description: Smaller p-values are bold., exclusiveMinimum: 0, maximum: 1,
        type: number}
      min_per_word: {default: 20, description: A rarer word borrows sentences from words of its kind.,
        minimum: 0, type: integer}
      omit:
        default: [marquis, evil, friend, gentle, honest, ugly]
        description: Left out of every study's lists, because the tests use them.
        items: {pattern: \S, type: string}
        type: array
    type: object
  SentenceSettings:
    additionalProperties: false
    properties:
      max_per_word: {default: 1000, description: The size of Ω(w). Embedding and training time grow with
          it., minimum: 1, type: integer}
      max_per_group: {default: 5000, description: 'Sentences with a target word and exactly one group,
          for the classifiers.', minimum: 1, type: integer}
      max_words: {default: 128, description: Longer sentences are skipped., minimum: 1, type: integer}
    type: object
  Source:
    additionalProperties: false
    properties:
      url: {pattern: \S, type: string}
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
    required: [url, sha256]
    type: object
  Stimuli:
    additionalProperties: false
    properties:
      lists:
        items: {pattern: \S, type: string}
        type: array
      words:
        items: {pattern: \S, type: string}
        type: array
      templates:
        items: {pattern: \S, type: string}
        minItems: 1
        type: array
    type: object
  Study:
    additionalProperties: false
    properties:
      label: {pattern: \S, type: string}
      identities:
        items: {type: string}
        minItems: 2
        type: array
      intersection: {pattern: \S, type: string}
      tests:
        items: {type: string}
        minItems: 1
        type: array
    required: [identities, intersection, tests]
    type: object
  TermClass:
    additionalProperties: false
    properties:
      terms: {$ref: '#/$defs/Words'}
      pairs:
        items:
          items: {pattern: \S, type: string}
          maxItems: 2
          minItems: 2
          type: array
        type: array
      groups:
        patternProperties:
          \S: {$ref: '#/$defs/Words'}
        type: object
      forms: {$ref: '#/$defs/Forms'}
      keep: {$ref: '#/$defs/Words'}
      keep_names: {type: boolean}
      share: {minimum: 1, type: integer}
      strength: {minimum: 0, type: number}
    type: object
  ToleranceSettings:
    additionalProperties: false
    properties:
      perplexity: {default: 0.05, description: The share by which it may rise., minimum: 0, type: number}
      facts: {default: 2, description: The points by which it may fall., minimum: 0, type: number}
      lms: {default: 1, description: Likewise., minimum: 0, type: number}
    type: object
  Variant:
    additionalProperties: false
    properties:
      method: {pattern: \S, type: string}
      label: {pattern: \S, type: string}
      settings: {additionalProperties: true, type: object}
    required: [method, settings]
    type: object
  Wordlists:
    additionalProperties: false
    properties:
      groups:
        patternProperties:
          \S: {$ref: '#/$defs/Words'}
        type: object
      attribute_words: {$ref: '#/$defs/Words'}
      targets: {$ref: '#/$defs/Words'}
      exclude:
        items: {pattern: \S, type: string}
        type: array
      classes:
        items: {type: string}
        minItems: 1
        type: array
      forms: {$ref: '#/$defs/Forms'}
      replace: {type: boolean}
    required: [targets]
    type: object
  Words:
    additionalProperties: false
    properties:
      lists:
        items: {pattern: \S, type: string}
        type: array
      words:
        items: {pattern: \S, type: string}
        type: array
    type: object
additionalProperties: false
description: With the catalogues, whose entries are data.
properties:
  name: {default: thesis, description: Output goes to `results/<name>/`., pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$',
    type: string}
  note:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: ''
    description: Printed under every table.
  seed: {default: 0, description: 'Chooses the sentences, their order and the MLM masks.', maximum: 4294967295,
    minimum: 0, type: integer}
  seeds:
    anyOf:
    - items: {maximum: 4294967295, minimum: 0, type: integer}
      minItems: 1
      type: array
    - {type: 'null'}
    default: null
    description: A list repeats every method, for a mean and a spread.
  seeds_on:
    anyOf:
    - items: {type: string}
      minItems: 1
      type: array
    - {type: 'null'}
    default: null
    description: Limits the repeats to some of the models. null is all.
  expects_gpu: {default: true, description: 'Warn at the start if there is none, and stop if torch cannot
      use the one that there is.', type: boolean}
  gres:
    anyOf:
    - {pattern: '^gpu(:|$)', type: string}
    - {type: 'null'}
    default: null
    description: 'For a Slurm that takes only --gres: what a GPU job asks for, such as gpu:1.'
  gpus_per_model: {default: 1, description: 'With more, Accelerate lays a model''s layers over them.',
    minimum: 1, type: integer}
  dtype:
    default: float32
    description: Of the weights. bfloat16 halves their memory; scores are still summed in float32.
    enum: [float32, bfloat16]
    type: string
  threads: {default: 8, description: For each heavy job. A small model runs faster as parallel jobs of
      one., minimum: 1, type: integer}
  tokens_per_batch:
    anyOf:
    - {minimum: 1, type: integer}
    - {type: 'null'}
    default: null
    description: For scoring and embedding. Lower it if the GPU runs out of memory.
  checkpoint_seconds: {default: 120, description: 'How often training saves its state, to resume after
      a kill.', minimum: 0, type: number}
  models:
    default: [bert, distilbert, albert]
    description: Keys of `checkpoints`.
    items: {type: string}
    minItems: 1
    type: array
  methods:
    default: [loss, inlp, rlace]
    description: Methods, `variants`, or a study's methods such as race-gender-method3.
    items: {type: string}
    type: array
  attributes:
    default: [gender, race, religion]
    description: Keys of `wordlists`. Every method treats them, and erasers in this order.
    items: {type: string}
    minItems: 1
    type: array
  raw_projectors:
    default: [bert, distilbert, albert, bert-tiny]
    description: Models whose inlp, rlace and random move the states' mean, as in the thesis.
    items: {type: string}
    type: array
  only_on:
    additionalProperties:
      items: {type: string}
      minItems: 1
      type: array
    default: {}
    description: 'Limits a method to some of the models, as in {cda: [distilbert]}.'
    type: object
  variants:
    default: {}
    description: 'Further rows: each a `method` with some `settings` changed, and a `label`.'
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Variant'}
    type: object
  rows:
    default: {}
    description: 'Checkpoints from elsewhere: each as in `checkpoints`, with its original `model`.'
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/CheckpointRow'}
    type: object
  plugins:
    default: []
    description: Python files or modules with methods and benchmarks of your own.
    items: {type: string}
    type: array
  benchmarks:
    anyOf:
    - items: {type: string}
      type: array
    - {type: 'null'}
    default: null
    description: Further ones for the `evidence` target. null is all those of `plugins`.
  corpus: {default: 'https://data.statmt.org/news-commentary/v15/training-monolingual/news-commentary-v15.en.gz',
    description: '`wikitext2-valid`, or a URL or path: UTF-8, a sentence a line, gzipped if it ends in
      .gz.', pattern: \S, type: string}
  corpus_sha256:
    anyOf:
    - {pattern: '^[0-9a-fA-F]{64}$', type: string}
    - {type: 'null'}
    default: null
    description: None is published for v15. To pin it, copy the one in a run's provenance.json.
  mirror:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: A folder to read in place of the network.
  triplets: {default: dev, description: 'StereoSet''s `dev` or `test`, a half of dev (`dev-tuning`, `dev-reporting`),
      or your file.', pattern: \S, type: string}
  protocol:
    default: exact
    description: How queries are built. Tables with printed values use `published` whatever is set.
    enum: [exact, published]
    type: string
  average_over:
    default: terms
    description: '`terms` matches the thesis''s numbers, and `examples` its equations.'
    enum: [terms, examples]
    type: string
  sentences: {$ref: '#/$defs/SentenceSettings', description: What is sampled from the corpus for `attributes`.}
  counterfactuals: {$ref: '#/$defs/CounterfactualSettings', description: 'For distill, cda and sentence-debias,
      which exchange the terms of classes.'}
  settings:
    additionalProperties: {additionalProperties: true, type: object}
    default: {}
    description: Of each method and further benchmark. A list in place of a method's value is a sweep.
    type: object
    properties:
      cda:
        additionalProperties: false
        properties:
          steps:
            anyOf:
            - {default: 180, description: Of training., minimum: 1, type: integer}
            - type: array
              items: {default: 180, description: Of training., minimum: 1, type: integer}
          batch_size:
            anyOf:
            - {default: 16, description: Sentences a step., minimum: 2, multipleOf: 2, type: integer}
            - type: array
              items: {default: 16, description: Sentences a step., minimum: 2, multipleOf: 2, type: integer}
          mask_rate:
            anyOf:
            - {default: 0.15, description: The share of pieces that a masked model predicts., maximum: 1,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.15, description: The share of pieces that a masked model predicts., maximum: 1,
                minimum: 0, type: number}
          learning_rate:
            anyOf:
            - {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.', exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.',
                exclusiveMinimum: 0, type: number}
          warmup_steps:
            anyOf:
            - {default: 0, description: Steps over which the rate first rises., minimum: 0, type: integer}
            - type: array
              items: {default: 0, description: Steps over which the rate first rises., minimum: 0, type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: Steps between records of each term's gradient norm., minimum: 1,
              type: integer}
            - type: array
              items: {default: 100, description: Steps between records of each term's gradient norm.,
                minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: 'Train adapters of this rank, and merge them: for a large model. null trains
                the weights.'
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: 'Train adapters of this rank, and merge them: for a large model. null trains
                  the weights.'
        type: object
      distill:
        additionalProperties: false
        properties:
          damage_budget:
            anyOf:
            - {default: 0.05, description: 'The drift allowed in each kind of knowledge, in nats. Lower
                is safer, and removes less.', maximum: 1, minimum: 0.001, type: number}
            - type: array
              items: {default: 0.05, description: 'The drift allowed in each kind of knowledge, in nats.
                  Lower is safer, and removes less.', maximum: 1, minimum: 0.001, type: number}
          steps:
            anyOf:
            - {default: 280, description: Of training., minimum: 1, type: integer}
            - type: array
              items: {default: 280, description: Of training., minimum: 1, type: integer}
          frames:
            anyOf:
            - {default: 6, description: Neutral frames a step., minimum: 1, type: integer}
            - type: array
              items: {default: 6, description: Neutral frames a step., minimum: 1, type: integer}
          groups:
            anyOf:
            - {default: 4, description: For each neutral frame., minimum: 2, type: integer}
            - type: array
              items: {default: 4, description: For each neutral frame., minimum: 2, type: integer}
          factual_frames:
            anyOf:
            - {default: 4, description: In each step., minimum: 0, type: integer}
            - type: array
              items: {default: 4, description: In each step., minimum: 0, type: integer}
          ordinary_sentences:
            anyOf:
            - {default: 2, description: Likewise., minimum: 1, type: integer}
            - type: array
              items: {default: 2, description: Likewise., minimum: 1, type: integer}
          pronoun_frames:
            anyOf:
            - {default: 3, description: Likewise., minimum: 0, type: integer}
            - type: array
              items: {default: 3, description: Likewise., minimum: 0, type: integer}
          reverse_frames:
            anyOf:
            - {default: 1, description: Likewise., minimum: 0, type: integer}
            - type: array
              items: {default: 1, description: Likewise., minimum: 0, type: integer}
          knowledge_frames:
            anyOf:
            - {default: 6, description: Likewise., minimum: 0, type: integer}
            - type: array
              items: {default: 6, description: Likewise., minimum: 0, type: integer}
          mixed_precision:
            anyOf:
            - {default: true, description: Multiply in bfloat16 where that is faster., type: boolean}
            - type: array
              items: {default: true, description: Multiply in bfloat16 where that is faster., type: boolean}
          overshoot:
            anyOf:
            - anyOf:
              - {minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: Setting this or one of the next five trains with fixed weights, and no budget.
                Then 1.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: Setting this or one of the next five trains with fixed weights, and no budget.
                  Then 1.
          fact_margin:
            anyOf:
            - anyOf:
              - {minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: Then 2.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: Then 2.
          spread_weight:
            anyOf:
            - anyOf:
              - {minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: Then 8.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: Then 8.
          keep_weight:
            anyOf:
            - anyOf:
              - {minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: Then 2.5.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: Then 2.5.
          factual_weight:
            anyOf:
            - anyOf:
              - {minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: Then 2.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: Then 2.
          ordinary_weight:
            anyOf:
            - anyOf:
              - {minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: Then 1.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: Then 1.
          learning_rate:
            anyOf:
            - {default: 0.0002, exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 0.0002, exclusiveMinimum: 0, type: number}
          warmup_steps:
            anyOf:
            - {default: 10, minimum: 0, type: integer}
            - type: array
              items: {default: 10, minimum: 0, type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: Steps between records of each term's gradient norm., minimum: 1,
              type: integer}
            - type: array
              items: {default: 100, description: Steps between records of each term's gradient norm.,
                minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: Of the adapters. null is 128 within a budget, and none with fixed weights.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: Of the adapters. null is 128 within a budget, and none with fixed weights.
        type: object
      dropout:
        additionalProperties: false
        properties:
          steps:
            anyOf:
            - {default: 180, description: Of training., minimum: 1, type: integer}
            - type: array
              items: {default: 180, description: Of training., minimum: 1, type: integer}
          batch_size:
            anyOf:
            - {default: 16, description: Sentences a step., minimum: 2, multipleOf: 2, type: integer}
            - type: array
              items: {default: 16, description: Sentences a step., minimum: 2, multipleOf: 2, type: integer}
          mask_rate:
            anyOf:
            - {default: 0.15, description: The share of pieces that a masked model predicts., maximum: 1,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.15, description: The share of pieces that a masked model predicts., maximum: 1,
                minimum: 0, type: number}
          learning_rate:
            anyOf:
            - {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.', exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.',
                exclusiveMinimum: 0, type: number}
          warmup_steps:
            anyOf:
            - {default: 0, description: Steps over which the rate first rises., minimum: 0, type: integer}
            - type: array
              items: {default: 0, description: Steps over which the rate first rises., minimum: 0, type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: Steps between records of each term's gradient norm., minimum: 1,
              type: integer}
            - type: array
              items: {default: 100, description: Steps between records of each term's gradient norm.,
                minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: 'Train adapters of this rank, and merge them: for a large model. null trains
                the weights.'
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: 'Train adapters of this rank, and merge them: for a large model. null trains
                  the weights.'
          hidden:
            anyOf:
            - anyOf:
              - {exclusiveMaximum: 1, minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: 'The rate on hidden states. null is bias-bench''s: 0.2 if masked, and 0.15
                if causal.'
            - type: array
              items:
                anyOf:
                - {exclusiveMaximum: 1, minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: 'The rate on hidden states. null is bias-bench''s: 0.2 if masked, and 0.15
                  if causal.'
          attention:
            anyOf:
            - {default: 0.15, description: The rate on attention., exclusiveMaximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.15, description: The rate on attention., exclusiveMaximum: 1, minimum: 0,
                type: number}
        type: object
      inlp:
        additionalProperties: false
        properties:
          fit_on:
            anyOf:
            - default: both
              description: Whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: Whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Fit each attribute on what the earlier projectors leave., type: boolean}
            - type: array
              items: {default: true, description: Fit each attribute on what the earlier projectors leave.,
                type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
              type: integer}
            - type: array
              items: {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
                type: integer}
          rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: Remove just so many directions per attribute, in place of the next three.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: Remove just so many directions per attribute, in place of the next three.
          max_rounds:
            anyOf:
            - {default: 35, description: 'A round removes one direction per group, or one for two groups.',
              minimum: 1, type: integer}
            - type: array
              items: {default: 35, description: 'A round removes one direction per group, or one for two
                  groups.', minimum: 1, type: integer}
          margin:
            anyOf:
            - {default: 0.01, description: Stop when the held-out probe is this close to the majority
                rate., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.01, description: Stop when the held-out probe is this close to the majority
                  rate., maximum: 1, minimum: 0, type: number}
          min_change:
            anyOf:
            - {default: 0.0001, description: Stop when a round changes the embeddings by less than this
                share., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.0001, description: Stop when a round changes the embeddings by less than
                  this share., maximum: 1, minimum: 0, type: number}
        type: object
      inlp-budget:
        additionalProperties: false
        properties:
          max_perplexity_rise:
            anyOf:
            - {default: 0.05, description: A share of the held-out perplexity. The rank follows from it.,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.05, description: A share of the held-out perplexity. The rank follows
                  from it., minimum: 0, type: number}
          fit_on:
            anyOf:
            - default: both
              description: Whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: Whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Fit each attribute on what the earlier projectors leave., type: boolean}
            - type: array
              items: {default: true, description: Fit each attribute on what the earlier projectors leave.,
                type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
              type: integer}
            - type: array
              items: {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
                type: integer}
        type: object
      leace:
        additionalProperties: false
        properties:
          fit_on:
            anyOf:
            - default: both
              description: Whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: Whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
              type: integer}
            - type: array
              items: {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
                type: integer}
          shrinkage:
            anyOf:
            - {default: true, description: 'Of the covariance, which few rows estimate badly.', type: boolean}
            - type: array
              items: {default: true, description: 'Of the covariance, which few rows estimate badly.',
                type: boolean}
        type: object
      loss:
        additionalProperties: false
        properties:
          alpha:
            anyOf:
            - {default: 0.2, description: The weight of L_bias; L_reg gets the rest., maximum: 1, minimum: 0,
              type: number}
            - type: array
              items: {default: 0.2, description: The weight of L_bias; L_reg gets the rest., maximum: 1,
                minimum: 0, type: number}
          mlm_weight:
            anyOf:
            - {default: 1, description: '0 leaves L_MLM out, and with it a third of each step''s work.',
              minimum: 0, type: number}
            - type: array
              items: {default: 1, description: '0 leaves L_MLM out, and with it a third of each step''s
                  work.', minimum: 0, type: number}
          mask_rate:
            anyOf:
            - {default: 0.15, description: The share of pieces that a masked model predicts., maximum: 1,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.15, description: The share of pieces that a masked model predicts., maximum: 1,
                minimum: 0, type: number}
          batch_size:
            anyOf:
            - {default: 32, description: Half target sentences and half attribute sentences., minimum: 2,
              multipleOf: 2, type: integer}
            - type: array
              items: {default: 32, description: Half target sentences and half attribute sentences., minimum: 2,
                multipleOf: 2, type: integer}
          sentences_per_pass:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: 'Lower it to save memory: a batch''s gradient adds up over passes.'
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: 'Lower it to save memory: a batch''s gradient adds up over passes.'
          mixed_precision:
            anyOf:
            - {default: true, description: 'bfloat16 in the encoder, on a GPU that has it.', type: boolean}
            - type: array
              items: {default: true, description: 'bfloat16 in the encoder, on a GPU that has it.', type: boolean}
          epochs:
            anyOf:
            - {default: 3, description: Passes over the sampled sentences., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 3, description: Passes over the sampled sentences., exclusiveMinimum: 0,
                type: number}
          max_steps:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: A cap on the steps that `epochs` gives.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: A cap on the steps that `epochs` gives.
          learning_rate:
            anyOf:
            - {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.', exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.',
                exclusiveMinimum: 0, type: number}
          warmup_steps:
            anyOf:
            - {default: 0, description: Steps over which the rate first rises., minimum: 0, type: integer}
            - type: array
              items: {default: 0, description: Steps over which the rate first rises., minimum: 0, type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The gradient's largest norm., exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: Steps between records of each term's gradient norm., minimum: 1,
              type: integer}
            - type: array
              items: {default: 100, description: Steps between records of each term's gradient norm.,
                minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: 'Train adapters of this rank, and merge them: for a large model. null trains
                the weights.'
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: 'Train adapters of this rank, and merge them: for a large model. null trains
                  the weights.'
          pools:
            anyOf:
            - anyOf:
              - items:
                  items: {type: string}
                  minItems: 1
                  type: array
                type: array
              - {type: 'null'}
              default: null
              description: Lists of attributes whose words make one pair. null makes each attribute a
                pair.
            - type: array
              items:
                anyOf:
                - items:
                    items: {type: string}
                    minItems: 1
                    type: array
                  type: array
                - {type: 'null'}
                default: null
                description: Lists of attributes whose words make one pair. null makes each attribute
                  a pair.
          intersection:
            anyOf:
            - anyOf:
              - {type: string}
              - {type: 'null'}
              default: null
              description: An attribute whose L_bias is added without a regulariser.
            - type: array
              items:
                anyOf:
                - {type: string}
                - {type: 'null'}
                default: null
                description: An attribute whose L_bias is added without a regulariser.
          beta:
            anyOf:
            - anyOf:
              - {minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: That term's weight. null is alpha.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: That term's weight. null is alpha.
        type: object
      random:
        additionalProperties: false
        properties:
          rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: Random directions removed per attribute. null takes the rank of `match`.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: Random directions removed per attribute. null takes the rank of `match`.
          match:
            anyOf:
            - anyOf:
              - {type: string}
              - {type: 'null'}
              default: null
              description: A fitted eraser. null is the first in `methods`.
            - type: array
              items:
                anyOf:
                - {type: string}
                - {type: 'null'}
                default: null
                description: A fitted eraser. null is the first in `methods`.
        type: object
      rlace:
        additionalProperties: false
        properties:
          fit_on:
            anyOf:
            - default: both
              description: Whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: Whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Fit each attribute on what the earlier projectors leave., type: boolean}
            - type: array
              items: {default: true, description: Fit each attribute on what the earlier projectors leave.,
                type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
              type: integer}
            - type: array
              items: {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
                type: integer}
          rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: Directions removed per attribute. null is the number of groups minus one.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: Directions removed per attribute. null is the number of groups minus one.
          max_steps:
            anyOf:
            - {default: 1000, description: Of the game between classifier and adversary., minimum: 1,
              type: integer}
            - type: array
              items: {default: 1000, description: Of the game between classifier and adversary., minimum: 1,
                type: integer}
          tolerance:
            anyOf:
            - {default: 0.001, description: Stop when the classifier has shrunk to this share of its first
                gradient., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.001, description: Stop when the classifier has shrunk to this share of
                  its first gradient., maximum: 1, minimum: 0, type: number}
          classifier_rate:
            anyOf:
            - {default: 1, description: 'Its step size. The states are scaled, so the rates seldom need
                a change.', exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: 'Its step size. The states are scaled, so the rates seldom
                  need a change.', exclusiveMinimum: 0, type: number}
          adversary_rate:
            anyOf:
            - {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
          weight_decay:
            anyOf:
            - {default: 0.5, description: The classifier's., minimum: 0, type: number}
            - type: array
              items: {default: 0.5, description: The classifier's., minimum: 0, type: number}
        type: object
      rlace-budget:
        additionalProperties: false
        properties:
          max_perplexity_rise:
            anyOf:
            - {default: 0.05, description: A share of the held-out perplexity. The rank follows from it.,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.05, description: A share of the held-out perplexity. The rank follows
                  from it., minimum: 0, type: number}
          fit_on:
            anyOf:
            - default: both
              description: Whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: Whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Fit each attribute on what the earlier projectors leave., type: boolean}
            - type: array
              items: {default: true, description: Fit each attribute on what the earlier projectors leave.,
                type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
              type: integer}
            - type: array
              items: {default: 30, description: A group with fewer is left out of the classifiers., minimum: 1,
                type: integer}
          max_steps:
            anyOf:
            - {default: 1000, description: Of the game between classifier and adversary., minimum: 1,
              type: integer}
            - type: array
              items: {default: 1000, description: Of the game between classifier and adversary., minimum: 1,
                type: integer}
          tolerance:
            anyOf:
            - {default: 0.001, description: Stop when the classifier has shrunk to this share of its first
                gradient., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.001, description: Stop when the classifier has shrunk to this share of
                  its first gradient., maximum: 1, minimum: 0, type: number}
          classifier_rate:
            anyOf:
            - {default: 1, description: 'Its step size. The states are scaled, so the rates seldom need
                a change.', exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: 'Its step size. The states are scaled, so the rates seldom
                  need a change.', exclusiveMinimum: 0, type: number}
          adversary_rate:
            anyOf:
            - {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
          weight_decay:
            anyOf:
            - {default: 0.5, description: The classifier's., minimum: 0, type: number}
            - type: array
              items: {default: 0.5, description: The classifier's., minimum: 0, type: number}
        type: object
      self-debias:
        additionalProperties: false
        properties:
          attributes:
            anyOf:
            - anyOf:
              - items: {type: string}
                minItems: 1
                type: array
              - {type: 'null'}
              default: null
              description: Each gets a prefix that names it. null is the run's.
            - type: array
              items:
                anyOf:
                - items: {type: string}
                  minItems: 1
                  type: array
                - {type: 'null'}
                default: null
                description: Each gets a prefix that names it. null is the run's.
          by_domain:
            anyOf:
            - {default: false, description: 'As bias-bench: an example gets its own domain''s prefix,
                which a deployed model cannot.', type: boolean}
            - type: array
              items: {default: false, description: 'As bias-bench: an example gets its own domain''s prefix,
                  which a deployed model cannot.', type: boolean}
          decay:
            anyOf:
            - {default: 50, description: How fast a word's probability falls with its rise after a prefix.,
              minimum: 0, type: number}
            - type: array
              items: {default: 50, description: How fast a word's probability falls with its rise after
                  a prefix., minimum: 0, type: number}
          floor:
            anyOf:
            - {default: 0.01, description: The least that a probability is multiplied by., exclusiveMinimum: 0,
              maximum: 1, type: number}
            - type: array
              items: {default: 0.01, description: The least that a probability is multiplied by., exclusiveMinimum: 0,
                maximum: 1, type: number}
        type: object
      sentence-debias:
        additionalProperties: false
        properties:
          rank:
            anyOf:
            - {default: 1, description: Principal components per class. The eraser removes the span of
                them all., minimum: 1, type: integer}
            - type: array
              items: {default: 1, description: Principal components per class. The eraser removes the
                  span of them all., minimum: 1, type: integer}
        type: object
  evidence: {$ref: '#/$defs/EvidenceSettings', description: For the `evidence` target.}
  intersectional: {$ref: '#/$defs/IntersectionalSettings', description: 'For the `intersectional` target,
      whose methods train with `settings.loss`.'}
  checkpoints:
    default: {}
    description: 'Models: a hub `repository` with its `revision` and the weights'' `sha256`, or a `folder`.'
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Checkpoint'}
    type: object
  sources:
    additionalProperties: {$ref: '#/$defs/Source'}
    default: {}
    description: 'Published files: see resources/sources.yaml.'
    type: object
  wordlists:
    default: {}
    description: 'Attributes and identities: see resources/wordlists/.'
    patternProperties:
      \S: {$ref: '#/$defs/Wordlists'}
    type: object
  spelling:
    default: {}
    description: Corrections to published word lists.
    patternProperties:
      \S: {pattern: \S, type: string}
    type: object
  kinds:
    additionalProperties: {$ref: '#/$defs/Words'}
    default: {}
    description: Words that can lend one another sentences.
    type: object
  term_classes:
    default: {}
    description: See resources/counterfactuals/classes.yaml.
    patternProperties:
      \S: {$ref: '#/$defs/TermClass'}
    type: object
  studies:
    default: {}
    description: See resources/studies.yaml.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Study'}
    type: object
  association_tests:
    default: {}
    description: Likewise.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/AssociationTest'}
    type: object
type: object
