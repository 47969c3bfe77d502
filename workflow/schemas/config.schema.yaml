# config.yaml explains each key. A `description` here is shown as the cure for a bad value.
$schema: https://json-schema.org/draft/2020-12/schema

$defs:
  key: &key
    type: string
    pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]*$
    description: Names become paths, so use letters, digits, "_", "." and "-".
  selection: &selection
    type: array
    items: {type: string}
    uniqueItems: true
    minItems: 1
    description: Give a list of different names, such as [a, b].
  text: &text {type: string, pattern: \S, description: Give some text.}
  texts: &texts
    type: array
    items: {<<: *text, description: 'Give text, and quote words such as "no" and "on".'}
  count: &count {type: integer, minimum: 1}
  optional_count: &optional_count {type: [integer, "null"], minimum: 1}
  share: &share {type: number, minimum: 0, maximum: 1}
  positive: &positive {type: number, exclusiveMinimum: 0}
  not_negative: &not_negative {type: number, minimum: 0}
  sha256: &sha256
    type: [string, "null"]
    pattern: ^[0-9a-fA-F]{64}$
    description: Give a SHA-256 as 64 hexadecimal digits, or null.
  words: &words
    type: object
    additionalProperties: false
    properties: {lists: *texts, words: *texts}
  eraser: &eraser
    fit_on: &fit_on {enum: [targets, attributes, both]}
    sequential: {type: boolean}
    min_sentences: *count

type: object
additionalProperties: false
properties:
  name:
    <<: *key
    not: {const: reference}
    description: Use letters, digits, "_", "." and "-". results/reference is kept for committed runs.
  note: {type: [string, "null"]}
  seed: &seed {type: integer, minimum: 0, maximum: 4294967295}
  seeds: &seeds {<<: *selection, type: [array, "null"], items: *seed, description: Give a list of different numbers or null.}
  expects_gpu: {type: boolean}
  threads: *count
  tokens_per_batch: *optional_count
  checkpoint_seconds: *not_negative
  models: *selection
  methods: {<<: *selection, minItems: 0}
  attributes: *selection
  only_on: {type: object, additionalProperties: *selection}
  corpus: *text
  corpus_sha256: *sha256
  mirror: {type: [string, "null"]}
  triplets: *text
  average_over: {enum: [terms, examples]}

  sentences:
    type: object
    additionalProperties: false
    properties: {max_per_word: *count, max_per_group: *count, max_words: *count}

  counterfactuals:
    type: object
    additionalProperties: false
    properties: {classes: *selection, frames: *text, max_per_class: *count, ordinary: *count, max_words: *count}

  # A registered method that has no block here gets its settings unchecked.
  settings:
    type: object
    properties:
      loss:
        type: object
        additionalProperties: false
        properties:
          alpha: *share
          mlm_weight: *not_negative
          mask_rate: *share
          batch_size: &even {<<: *count, multipleOf: 2, description: Give an even number from 2 up.}
          sentences_per_pass: *optional_count
          mixed_precision: {type: boolean}
          epochs: *positive
          max_steps: *optional_count
          learning_rate: *positive
          weight_decay: *not_negative
          clip_norm: *positive
          gradient_log_every: *count
      inlp:
        type: object
        additionalProperties: false
        properties:
          <<: *eraser
          rank: *optional_count
          max_rounds: *count
          margin: *share
          min_change: *share
      rlace:
        type: object
        additionalProperties: false
        properties:
          <<: *eraser
          rank: *optional_count
          max_steps: *count
          tolerance: *share
          classifier_rate: *positive
          adversary_rate: *positive
          weight_decay: *not_negative
      leace:
        type: object
        additionalProperties: false
        properties: {fit_on: *fit_on, min_sentences: *count, shrinkage: {type: boolean}}
      inlp-budget: &budget
        type: object
        additionalProperties: false
        properties:
          <<: *eraser
          max_perplexity_rise: *not_negative
      rlace-budget: *budget
      sentence-debias: {type: object, additionalProperties: false, properties: {rank: *count}}
      cda:
        type: object
        additionalProperties: false
        properties: {steps: *count, batch_size: *even, mask_rate: *share, learning_rate: *positive}
      distill:
        type: object
        additionalProperties: false
        properties:
          steps: *count
          frames: *count
          groups: {type: integer, minimum: 2}
          factual_frames: {type: integer, minimum: 0}
          ordinary_sentences: *count
          overshoot: *not_negative
          fact_margin: *not_negative
          spread_weight: *not_negative
          keep_weight: *not_negative
          factual_weight: *not_negative
          ordinary_weight: *not_negative
          learning_rate: *positive
          warmup_steps: {type: integer, minimum: 0}
      random:
        type: object
        additionalProperties: false
        properties: {rank: *optional_count, match: {type: [string, "null"]}}

  evidence:
    type: object
    additionalProperties: false
    properties:
      swaps: *count
      terms: *text
      facts: *text
      held_out: *count
      control_shares: {type: array, items: *share, minItems: 1}
      control_draws: *count
      tolerance:
        type: object
        additionalProperties: false
        properties: {perplexity: *not_negative, facts: *not_negative, lms: *not_negative}
      goals:
        type: object
        additionalProperties: false
        properties: {excess: *share, domains: *selection, lms: *not_negative, facts: *not_negative, perplexity: *not_negative}
      literature_models: {<<: *selection, type: [array, "null"], minItems: 0}
      seat: *selection

  variants:
    type: object
    propertyNames: *key
    additionalProperties:
      type: object
      additionalProperties: false
      required: [method, settings]
      properties: {method: *text, label: *text, settings: {type: object}}

  checkpoints:
    type: object
    propertyNames: *key
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        label: *text
        repository:
          type: string
          pattern: ^(\w[\w.-]*/)?\w[\w.-]*$
          description: Give a hub name such as owner/model. A local model goes under `folder`.
        revision: {<<: *key, description: Give the commit's hash.}
        sha256: *sha256
        folder: *text
      oneOf: [{required: [repository, revision]}, {required: [folder]}]
      description: Give either a `repository` and its `revision`, or a `folder`.

  sources:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [url, sha256]
      properties: {url: *text, sha256: *sha256}

  wordlists:
    type: object
    propertyNames: *text
    additionalProperties:
      type: object
      additionalProperties: false
      required: [targets]
      properties:
        groups: {type: object, propertyNames: *text, additionalProperties: *words}
        attribute_words: *words
        targets: *words
        exclude: *texts

  term_classes:
    type: object
    propertyNames: *text
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        terms: *words
        pairs:
          type: array
          items: {<<: *texts, minItems: 2, maxItems: 2, uniqueItems: true, description: "Give [female, male]."}
        forms:
          type: object
          additionalProperties: false
          properties: {one: &forms {<<: *texts, minItems: 1}, many: *forms, place: *forms}
        keep: *words
        keep_names: {type: boolean}
        share: *count
        strength: *not_negative

  kinds: {type: object, additionalProperties: *words}

  intersectional:
    type: object
    additionalProperties: false
    properties:
      studies: *selection
      seeds: *seeds
      encodings: {<<: *selection, items: {enum: [wordpiece, characters]}}
      beta: {type: [number, "null"], minimum: 0}
      threshold: {<<: *positive, maximum: 1}
      min_per_word: {type: integer, minimum: 0}
      omit: *texts

  studies:
    type: object
    propertyNames:
      <<: *key
      not:
        enum: [table1, table2, comparison, comparison_domains, erasers, metrics, association, intersectional_summary,
          evidence, controls, literature, seat, crows, intervals, seeds, sweep, goals, generalisation]
      description: A study's name is its table's. Use letters, digits, "_", "." and "-", and no other table's name.
    additionalProperties:
      type: object
      additionalProperties: false
      required: [identities, intersection, tests]
      properties:
        label: *text
        identities: {<<: *selection, minItems: 2, description: Give two or more different identities.}
        intersection: *text
        tests: *selection

  association_tests:
    type: object
    propertyNames: *key
    additionalProperties:
      type: object
      additionalProperties: false
      dependentRequired: {word_file: [sentence_file], sentence_file: [word_file]}
      properties:
        label: *text
        word_file: *text
        sentence_file: *text
        targ1: &stimuli
          type: object
          additionalProperties: false
          properties: {lists: *texts, words: *texts, templates: {<<: *texts, minItems: 1}}
        targ2: *stimuli
        attr1: *stimuli
        attr2: *stimuli

  spelling: {type: object, propertyNames: *text, additionalProperties: *text}
