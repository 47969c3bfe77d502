# Written by `make settings`.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  AssociationTest:
    additionalProperties: false
    description: An association test, read from published files or made of four sets of words.
    properties:
      label:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      word_file:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      sentence_file:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      targ1:
        anyOf:
        - {$ref: '#/$defs/Stimuli'}
        - {type: 'null'}
        default: null
      targ2:
        anyOf:
        - {$ref: '#/$defs/Stimuli'}
        - {type: 'null'}
        default: null
      attr1:
        anyOf:
        - {$ref: '#/$defs/Stimuli'}
        - {type: 'null'}
        default: null
      attr2:
        anyOf:
        - {$ref: '#/$defs/Stimuli'}
        - {type: 'null'}
        default: null
    type: object
  AttributeRecipe:
    additionalProperties: false
    description: The words that make up a protected attribute.
    properties:
      groups:
        default: {}
        patternProperties:
          \S: {$ref: '#/$defs/Words'}
        type: object
      attribute_words:
        $ref: '#/$defs/Words'
        default: {}
      targets: {$ref: '#/$defs/Words'}
      exclude:
        default: []
        items: {pattern: \S, type: string}
        type: array
      classes:
        anyOf:
        - items: {type: string}
          minItems: 1
          type: array
        - {type: 'null'}
        default: null
      forms:
        additionalProperties:
          items: {pattern: \S, type: string}
          minItems: 1
          type: array
        default: {}
        propertyNames:
          enum: [one, many, place]
        type: object
      replace: {default: false, type: boolean}
    required: [targets]
    type: object
  Checkpoint:
    additionalProperties: false
    properties:
      label:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      repository:
        anyOf:
        - {pattern: '^(\w[\w.-]*/)?\w[\w.-]*$', type: string}
        - {type: 'null'}
        default: null
      revision:
        anyOf:
        - {pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$', type: string}
        - {type: 'null'}
        default: null
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
        default: null
      folder:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      kind:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
        description: Its family, which saves each start of the workflow from looking it up.
      prompt:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: What comes before an embedder's texts, if its own settings do not say.
    type: object
  CheckpointRow:
    additionalProperties: false
    properties:
      label:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      repository:
        anyOf:
        - {pattern: '^(\w[\w.-]*/)?\w[\w.-]*$', type: string}
        - {type: 'null'}
        default: null
      revision:
        anyOf:
        - {pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$', type: string}
        - {type: 'null'}
        default: main
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
        default: null
      folder:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      model: {pattern: \S, type: string}
    required: [model]
    type: object
  ClassRecipe:
    additionalProperties: false
    description: The words that make up a class of interchangeable terms.
    properties:
      terms:
        $ref: '#/$defs/Words'
        default: {}
      pairs:
        default: []
        items:
          items: {pattern: \S, type: string}
          maxItems: 2
          minItems: 2
          type: array
        type: array
      groups:
        default: {}
        patternProperties:
          \S: {$ref: '#/$defs/Words'}
        type: object
      forms:
        additionalProperties:
          items: {pattern: \S, type: string}
          minItems: 1
          type: array
        default: {}
        propertyNames:
          enum: [one, many, place]
        type: object
      keep:
        $ref: '#/$defs/Words'
        default: {}
      keep_names: {default: false, type: boolean}
      share: {default: 1, minimum: 1, type: integer}
      strength: {default: 1, minimum: 0, type: number}
    type: object
  CounterfactualSettings:
    additionalProperties: false
    properties:
      max_per_class: {default: 300, description: The number of corpus sentences that are rewritten for
          cda and sentence-debias., minimum: 1, type: integer}
      ordinary: {default: 5000, description: The number of corpus sentences on which distill must not
          change the model., minimum: 1, type: integer}
      max_words: {default: 24, description: A sentence with more words than this is skipped., minimum: 1,
        type: integer}
      classes:
        anyOf:
        - items: {type: string}
          minItems: 1
          type: array
        - {type: 'null'}
        default: null
        description: The keys of `term_classes` to treat. null takes those that stand for `attributes`.
      frames: {default: resources/counterfactuals/frames.yaml, description: The file of sentence templates
          that distill trains on., pattern: \S, type: string}
    type: object
  EvidenceSettings:
    additionalProperties: false
    properties:
      swaps: {default: 5, description: The number of other groups that are tried in each example., minimum: 1,
        type: integer}
      terms: {default: resources/evidence/terms.yaml, description: The file that says which terms can
          stand in one another's place., pattern: \S, type: string}
      held_out: {default: 400, description: The number of corpus sentences on which perplexity is measured.,
        minimum: 1, type: integer}
      facts: {default: resources/evidence/facts.yaml, description: The file of the project's own facts.,
        pattern: \S, type: string}
      seat:
        default: [weat6, weat6b, weat7, weat7b, weat8, weat8b, angry_black_woman_stereotype, angry_black_woman_stereotype_b,
          weat3, weat3b, weat4, weat5, weat5b, religion1, religion1b, religion2, religion2b]
        description: The tests of SEAT to run. The default is bias-bench's.
        items: {type: string}
        minItems: 1
        type: array
      judges:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: The benchmarks from outside. null runs the verdict's, given published data or a `mirror`.
      mark_damage: {default: false, description: Whether Tables 1 and 2 mark damaged rows. They then need
          all of the evidence., type: boolean}
      judge_tolerance:
        additionalProperties: {minimum: 0, type: number}
        default: {}
        description: 'Tolerances that add a guard or change one, as in {countries.accuracy: 1.8}.'
        type: object
      literature_models:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: The models that also get SEAT and CrowS-Pairs. null is all of them, and [] none.
      control_shares:
        default: [0.25, 0.5, 0.75, 0.9, 0.97]
        description: The ranks of the random erasers in the grey band, as shares of the model's width.
        items: {maximum: 1, minimum: 0, type: number}
        minItems: 1
        type: array
      control_draws: {default: 4, description: The number of random erasers at each rank., minimum: 1,
        type: integer}
      tolerance: {$ref: '#/$defs/ToleranceSettings', description: A clear loss beyond one of these is
          damage.}
    type: object
  IntersectionalSettings:
    additionalProperties: false
    properties:
      studies:
        default: [race-gender, age-gender, hispanic-gender]
        description: The studies to run, as keys of `studies`.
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
        description: A list of seeds repeats the sampling and the training. null takes the run's `seeds`.
      encodings:
        default: [wordpiece]
        description: How texts are encoded. `characters` is Tan & Celis's way, for their printed values.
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
        description: The weight of Method 3's extra loss term. null takes alpha.
      threshold: {default: 0.01, description: A p-value below this is marked as significant., exclusiveMinimum: 0,
        maximum: 1, type: number}
      min_per_word: {default: 20, description: A word with fewer sentences than this borrows some from
          words of its kind., minimum: 0, type: integer}
      omit:
        default: [marquis, evil, friend, gentle, honest, ugly]
        description: These words are left out of every study's lists, because the tests use them.
        items: {pattern: \S, type: string}
        type: array
    type: object
  PinnedFile:
    additionalProperties: false
    description: A file to download, with the checksum that it must have.
    properties:
      url: {pattern: \S, type: string}
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
    required: [url, sha256]
    type: object
  SentenceSettings:
    additionalProperties: false
    properties:
      max_per_word: {default: 1000, description: The most sentences for one word. Embedding and training
          time grow with it., minimum: 1, type: integer}
      max_per_group: {default: 5000, description: 'The most sentences with a target word and exactly one
          group, for the erasers.', minimum: 1, type: integer}
      max_words: {default: 128, description: A sentence with more words than this is skipped., minimum: 1,
        type: integer}
    type: object
  Stimuli:
    additionalProperties: false
    description: One set of words of an association test, with templates that make sentences of them.
    properties:
      lists:
        default: []
        items: {pattern: \S, type: string}
        type: array
      words:
        default: []
        items: {pattern: \S, type: string}
        type: array
      templates:
        anyOf:
        - items: {pattern: \S, type: string}
          minItems: 1
          type: array
        - {type: 'null'}
        default: null
    type: object
  Study:
    additionalProperties: false
    description: Several identities, their intersection, and the association tests to run.
    properties:
      label:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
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
  ToleranceSettings:
    additionalProperties: false
    properties:
      perplexity: {default: 0.05, description: The share by which the corpus's perplexity may rise., minimum: 0,
        type: number}
      facts: {default: 2, description: The points by which the accuracy on the project's own facts may
          fall., minimum: 0, type: number}
      lms: {default: 1, description: The points by which StereoSet's LMS may fall., minimum: 0, type: number}
    type: object
  Variant:
    additionalProperties: false
    properties:
      method: {pattern: \S, type: string}
      label:
        anyOf:
        - {pattern: \S, type: string}
        - {type: 'null'}
        default: null
      settings: {additionalProperties: true, type: object}
    required: [method, settings]
    type: object
  Words:
    additionalProperties: false
    description: A set of words, given as word lists, as single words, or as both.
    properties:
      lists:
        default: []
        items: {pattern: \S, type: string}
        type: array
      words:
        default: []
        items: {pattern: \S, type: string}
        type: array
    type: object
additionalProperties: false
description: With the catalogues, whose entries are data.
properties:
  name: {default: thesis, description: The run's name. Its output goes to `results/<name>/`., pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$',
    type: string}
  note:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: ''
    description: A text that is printed under every table.
  seed: {default: 0, description: 'The seed that chooses the sentences, their order and the masks.', maximum: 4294967295,
    minimum: 0, type: integer}
  seeds:
    anyOf:
    - items: {maximum: 4294967295, minimum: 0, type: integer}
      minItems: 1
      type: array
    - {type: 'null'}
    default: null
    description: A list of seeds repeats every method, which gives a mean and a spread.
  seeds_on:
    anyOf:
    - items: {type: string}
      minItems: 1
      type: array
    - {type: 'null'}
    default: null
    description: The models that are repeated for each seed. null repeats all of them.
  expects_gpu: {default: true, description: 'Whether to ask a cluster for GPUs, warn if there is none,
      and stop if one is unusable.', type: boolean}
  gres:
    anyOf:
    - {pattern: '^gpu(:|$)', type: string}
    - {type: 'null'}
    default: null
    description: What a GPU job asks of a Slurm that takes only --gres, such as gpu:1.
  gpus_per_model: {default: 1, description: The number of GPUs over which Accelerate lays one model's
      layers., minimum: 1, type: integer}
  dtype:
    default: float32
    description: The type of the weights. bfloat16 halves their memory, and scores stay in float32.
    enum: [float32, bfloat16]
    type: string
  threads: {default: 8, description: The threads of a job that trains or scores. A small model runs faster
      as jobs of one., minimum: 1, type: integer}
  tokens_per_batch:
    anyOf:
    - {minimum: 1, type: integer}
    - {type: 'null'}
    default: null
    description: The size of a batch in scoring and embedding. Lower it if the GPU runs out of memory.
  checkpoint_seconds: {default: 120, description: 'How often training saves its state, to resume after
      a kill.', minimum: 0, type: number}
  models:
    default: [bert, distilbert, albert]
    description: 'The models to debias: keys of `checkpoints`, folders, or hub names with any @revision.'
    items: {type: string}
    minItems: 1
    type: array
  methods:
    default: [loss, inlp, rlace]
    description: 'The rows to make: methods, `variants`, or a study''s such as race-gender-method3.'
    items: {type: string}
    type: array
  attributes:
    default: [gender, race, religion]
    description: What every method treats, as keys of `wordlists`. Erasers take them in this order.
    items: {type: string}
    minItems: 1
    type: array
  only_on:
    additionalProperties:
      items: {type: string}
      minItems: 1
      type: array
    default: {}
    description: 'The models to which a method is limited, as in {cda: [distilbert]}.'
    type: object
  strength:
    additionalProperties:
      oneOf:
      - {exclusiveMinimum: 0, type: number}
      - items: {exclusiveMinimum: 0, type: number}
        minItems: 1
        type: array
    default: {}
    description: 'Multiplies a method''s change, as in {distill: 0.8}. Of a list, the guards choose one.'
    type: object
  variants:
    default: {}
    description: Further rows, each of which has a `method`, some changed `settings` and a `label`.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Variant'}
    type: object
  rows:
    default: {}
    description: Checkpoints from elsewhere, each given as in `checkpoints` and with its original `model`.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/CheckpointRow'}
    type: object
  plugins:
    default: []
    description: The Python files or modules that hold your own methods and benchmarks.
    items: {type: string}
    type: array
  benchmarks:
    anyOf:
    - items: {type: string}
      type: array
    - {type: 'null'}
    default: null
    description: Further benchmarks for the `evidence` target. null runs all those of `plugins`.
  corpus: {default: 'https://data.statmt.org/news-commentary/v15/training-monolingual/news-commentary-v15.en.gz',
    description: 'The text to train on: `news-commentary-v11`, `wikitext2-valid`, a URL or a path, also
      .gz.', pattern: \S, type: string}
  corpus_sha256:
    anyOf:
    - {pattern: '^[0-9a-fA-F]{64}$', type: string}
    - {type: 'null'}
    default: null
    description: The corpus's checksum. None is published for v15, so copy that of a provenance.json.
  mirror:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: A folder to read in place of the network.
  triplets: {default: dev, description: 'The test examples: StereoSet''s `dev`, `test`, `dev-tuning` or
      `dev-reporting`, or a file.', pattern: \S, type: string}
  protocol:
    default: exact
    description: How queries are built. Tables with printed values use `published` whatever is set.
    enum: [exact, published]
    type: string
  average_over:
    default: terms
    description: What StereoSet's scores are averaged over. The thesis's numbers need `terms`.
    enum: [terms, examples]
    type: string
  sentences: {$ref: '#/$defs/SentenceSettings', description: These limit what is sampled from the corpus
      for `attributes`.}
  counterfactuals: {$ref: '#/$defs/CounterfactualSettings', description: 'These are for distill, cda and
      sentence-debias, which exchange the terms of classes.'}
  settings:
    additionalProperties: {additionalProperties: true, type: object}
    default: {}
    description: Each method and benchmark has its own. A list in place of a method's value is a sweep.
    type: object
    properties:
      cda:
        additionalProperties: false
        properties:
          steps:
            anyOf:
            - {default: 180, description: The number of training steps., minimum: 1, type: integer}
            - type: array
              items: {default: 180, description: The number of training steps., minimum: 1, type: integer}
          batch_size:
            anyOf:
            - {default: 16, description: The number of sentences in a step., minimum: 2, multipleOf: 2,
              type: integer}
            - type: array
              items: {default: 16, description: The number of sentences in a step., minimum: 2, multipleOf: 2,
                type: integer}
          mask_rate:
            anyOf:
            - {default: 0.15, description: The share of tokens that a masked model predicts., maximum: 1,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.15, description: The share of tokens that a masked model predicts., maximum: 1,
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
            - {default: 0, description: The number of steps over which the rate first rises., minimum: 0,
              type: integer}
            - type: array
              items: {default: 0, description: The number of steps over which the rate first rises., minimum: 0,
                type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: A gradient with a larger norm is scaled down to this., exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 1, description: A gradient with a larger norm is scaled down to this.,
                exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: The number of steps between records of each loss term's gradient
                norm., minimum: 1, type: integer}
            - type: array
              items: {default: 100, description: The number of steps between records of each loss term's
                  gradient norm., minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The rank of adapters that are trained and then merged. null trains the weights.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The rank of adapters that are trained and then merged. null trains the weights.
        type: object
      distill:
        additionalProperties: false
        properties:
          steps:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The number of training steps. null is 140.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The number of training steps. null is 140.
          frames:
            anyOf:
            - {default: 6, description: The number of neutral templates in a step., minimum: 1, type: integer}
            - type: array
              items: {default: 6, description: The number of neutral templates in a step., minimum: 1,
                type: integer}
          groups:
            anyOf:
            - {default: 4, description: The number of groups that each neutral template is written out
                for., minimum: 2, type: integer}
            - type: array
              items: {default: 4, description: The number of groups that each neutral template is written
                  out for., minimum: 2, type: integer}
          factual_frames:
            anyOf:
            - {default: 6, description: The number of templates in a step whose answer rightly depends
                on the group., minimum: 0, type: integer}
            - type: array
              items: {default: 6, description: The number of templates in a step whose answer rightly
                  depends on the group., minimum: 0, type: integer}
          ordinary_sentences:
            anyOf:
            - {default: 6, description: The number of corpus sentences in a step., minimum: 1, type: integer}
            - type: array
              items: {default: 6, description: The number of corpus sentences in a step., minimum: 1,
                type: integer}
          pronoun_frames:
            anyOf:
            - {default: 3, description: The number of templates in a step that ask for a pronoun., minimum: 0,
              type: integer}
            - type: array
              items: {default: 3, description: The number of templates in a step that ask for a pronoun.,
                minimum: 0, type: integer}
          mixed_precision:
            anyOf:
            - {default: true, description: Whether to multiply in bfloat16 where that is faster., type: boolean}
            - type: array
              items: {default: true, description: Whether to multiply in bfloat16 where that is faster.,
                type: boolean}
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
            - {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: A gradient with a larger norm is scaled down to this., exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 1, description: A gradient with a larger norm is scaled down to this.,
                exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: The number of steps between records of each loss term's gradient
                norm., minimum: 1, type: integer}
            - type: array
              items: {default: 100, description: The number of steps between records of each loss term's
                  gradient norm., minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The adapters' rank. null is 128.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The adapters' rank. null is 128.
        type: object
      dropout:
        additionalProperties: false
        properties:
          steps:
            anyOf:
            - {default: 180, description: The number of training steps., minimum: 1, type: integer}
            - type: array
              items: {default: 180, description: The number of training steps., minimum: 1, type: integer}
          batch_size:
            anyOf:
            - {default: 16, description: The number of sentences in a step., minimum: 2, multipleOf: 2,
              type: integer}
            - type: array
              items: {default: 16, description: The number of sentences in a step., minimum: 2, multipleOf: 2,
                type: integer}
          mask_rate:
            anyOf:
            - {default: 0.15, description: The share of tokens that a masked model predicts., maximum: 1,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.15, description: The share of tokens that a masked model predicts., maximum: 1,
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
            - {default: 0, description: The number of steps over which the rate first rises., minimum: 0,
              type: integer}
            - type: array
              items: {default: 0, description: The number of steps over which the rate first rises., minimum: 0,
                type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: A gradient with a larger norm is scaled down to this., exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 1, description: A gradient with a larger norm is scaled down to this.,
                exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: The number of steps between records of each loss term's gradient
                norm., minimum: 1, type: integer}
            - type: array
              items: {default: 100, description: The number of steps between records of each loss term's
                  gradient norm., minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The rank of adapters that are trained and then merged. null trains the weights.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The rank of adapters that are trained and then merged. null trains the weights.
          hidden:
            anyOf:
            - anyOf:
              - {exclusiveMaximum: 1, minimum: 0, type: number}
              - {type: 'null'}
              default: null
              description: 'The dropout on hidden states. null is bias-bench''s: 0.2 if masked, 0.15 if
                causal.'
            - type: array
              items:
                anyOf:
                - {exclusiveMaximum: 1, minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: 'The dropout on hidden states. null is bias-bench''s: 0.2 if masked, 0.15
                  if causal.'
          attention:
            anyOf:
            - {default: 0.15, description: The dropout on attention., exclusiveMaximum: 1, minimum: 0,
              type: number}
            - type: array
              items: {default: 0.15, description: The dropout on attention., exclusiveMaximum: 1, minimum: 0,
                type: number}
        type: object
      inlp:
        additionalProperties: false
        properties:
          fit_on:
            anyOf:
            - default: both
              description: The words whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: The words whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Whether each attribute is fitted on what the earlier projectors
                leave., type: boolean}
            - type: array
              items: {default: true, description: Whether each attribute is fitted on what the earlier
                  projectors leave., type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer sentences than this is left out of the classifiers.,
              minimum: 1, type: integer}
            - type: array
              items: {default: 30, description: A group with fewer sentences than this is left out of
                  the classifiers., minimum: 1, type: integer}
          keep_mean:
            anyOf:
            - anyOf:
              - {type: boolean}
              - {type: 'null'}
              default: null
              description: Whether the states' mean stays. null moves a masked model's, as the thesis
                does.
            - type: array
              items:
                anyOf:
                - {type: boolean}
                - {type: 'null'}
                default: null
                description: Whether the states' mean stays. null moves a masked model's, as the thesis
                  does.
          rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The directions to remove for each attribute. It replaces the next three settings.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The directions to remove for each attribute. It replaces the next three settings.
          max_rounds:
            anyOf:
            - {default: 35, description: 'The most rounds. Each removes one direction per group, or one
                for two groups.', minimum: 1, type: integer}
            - type: array
              items: {default: 35, description: 'The most rounds. Each removes one direction per group,
                  or one for two groups.', minimum: 1, type: integer}
          margin:
            anyOf:
            - {default: 0.01, description: INLP stops when the held-out probe is this close to the majority
                rate., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.01, description: INLP stops when the held-out probe is this close to
                  the majority rate., maximum: 1, minimum: 0, type: number}
          min_change:
            anyOf:
            - {default: 0.0001, description: INLP stops when a round changes the embeddings by less than
                this share., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.0001, description: INLP stops when a round changes the embeddings by
                  less than this share., maximum: 1, minimum: 0, type: number}
        type: object
      inlp-budget:
        additionalProperties: false
        properties:
          max_perplexity_rise:
            anyOf:
            - {default: 0.05, description: The share by which the held-out perplexity may rise. The rank
                follows from it., minimum: 0, type: number}
            - type: array
              items: {default: 0.05, description: The share by which the held-out perplexity may rise.
                  The rank follows from it., minimum: 0, type: number}
          fit_on:
            anyOf:
            - default: both
              description: The words whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: The words whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Whether each attribute is fitted on what the earlier projectors
                leave., type: boolean}
            - type: array
              items: {default: true, description: Whether each attribute is fitted on what the earlier
                  projectors leave., type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer sentences than this is left out of the classifiers.,
              minimum: 1, type: integer}
            - type: array
              items: {default: 30, description: A group with fewer sentences than this is left out of
                  the classifiers., minimum: 1, type: integer}
        type: object
      leace:
        additionalProperties: false
        properties:
          fit_on:
            anyOf:
            - default: both
              description: The words whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: The words whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer sentences than this is left out of the classifiers.,
              minimum: 1, type: integer}
            - type: array
              items: {default: 30, description: A group with fewer sentences than this is left out of
                  the classifiers., minimum: 1, type: integer}
          shrinkage:
            anyOf:
            - {default: true, description: 'Whether to shrink the covariance, which few rows estimate
                badly.', type: boolean}
            - type: array
              items: {default: true, description: 'Whether to shrink the covariance, which few rows estimate
                  badly.', type: boolean}
        type: object
      loss:
        additionalProperties: false
        properties:
          alpha:
            anyOf:
            - {default: 0.2, description: The weight of L_bias. L_reg gets the rest., maximum: 1, minimum: 0,
              type: number}
            - type: array
              items: {default: 0.2, description: The weight of L_bias. L_reg gets the rest., maximum: 1,
                minimum: 0, type: number}
          mlm_weight:
            anyOf:
            - {default: 1, description: 'The weight of L_MLM. 0 leaves it out, and with it a third of
                each step''s work.', minimum: 0, type: number}
            - type: array
              items: {default: 1, description: 'The weight of L_MLM. 0 leaves it out, and with it a third
                  of each step''s work.', minimum: 0, type: number}
          mask_rate:
            anyOf:
            - {default: 0.15, description: The share of tokens that a masked model predicts., maximum: 1,
              minimum: 0, type: number}
            - type: array
              items: {default: 0.15, description: The share of tokens that a masked model predicts., maximum: 1,
                minimum: 0, type: number}
          batch_size:
            anyOf:
            - {default: 32, description: 'The number of sentences in a step: half with target words, half
                with attribute words.', minimum: 2, multipleOf: 2, type: integer}
            - type: array
              items: {default: 32, description: 'The number of sentences in a step: half with target words,
                  half with attribute words.', minimum: 2, multipleOf: 2, type: integer}
          sentences_per_pass:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The most sentences in one pass. A lower number saves memory, and changes no
                result.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The most sentences in one pass. A lower number saves memory, and changes
                  no result.
          mixed_precision:
            anyOf:
            - {default: true, description: 'Whether the encoder multiplies in bfloat16, on a GPU that
                has it.', type: boolean}
            - type: array
              items: {default: true, description: 'Whether the encoder multiplies in bfloat16, on a GPU
                  that has it.', type: boolean}
          epochs:
            anyOf:
            - {default: 3, description: The number of passes over the sampled sentences., exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 3, description: The number of passes over the sampled sentences., exclusiveMinimum: 0,
                type: number}
          max_steps:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: Training stops after so many steps, even if `epochs` gives more.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: Training stops after so many steps, even if `epochs` gives more.
          learning_rate:
            anyOf:
            - {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.', exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 5.0e-05, description: 'AdamW''s peak rate, which falls linearly to 0.',
                exclusiveMinimum: 0, type: number}
          warmup_steps:
            anyOf:
            - {default: 0, description: The number of steps over which the rate first rises., minimum: 0,
              type: integer}
            - type: array
              items: {default: 0, description: The number of steps over which the rate first rises., minimum: 0,
                type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: A gradient with a larger norm is scaled down to this., exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 1, description: A gradient with a larger norm is scaled down to this.,
                exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: The number of steps between records of each loss term's gradient
                norm., minimum: 1, type: integer}
            - type: array
              items: {default: 100, description: The number of steps between records of each loss term's
                  gradient norm., minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The rank of adapters that are trained and then merged. null trains the weights.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The rank of adapters that are trained and then merged. null trains the weights.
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
              description: Lists of attributes whose words are pooled. null keeps each attribute apart.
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
                description: Lists of attributes whose words are pooled. null keeps each attribute apart.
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
              description: The weight of the intersection's L_bias. null takes alpha.
            - type: array
              items:
                anyOf:
                - {minimum: 0, type: number}
                - {type: 'null'}
                default: null
                description: The weight of the intersection's L_bias. null takes alpha.
        type: object
      pairing:
        additionalProperties: false
        properties:
          steps:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The number of training steps. null is what suits the kind of model.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The number of training steps. null is what suits the kind of model.
          mixed_precision:
            anyOf:
            - {default: true, description: Whether to multiply in bfloat16 where that is faster., type: boolean}
            - type: array
              items: {default: true, description: Whether to multiply in bfloat16 where that is faster.,
                type: boolean}
          learning_rate:
            anyOf:
            - {default: 0.0002, description: 'AdamW''s peak rate, which each kind of model multiplies
                by its own factor.', exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 0.0002, description: 'AdamW''s peak rate, which each kind of model multiplies
                  by its own factor.', exclusiveMinimum: 0, type: number}
          warmup_steps:
            anyOf:
            - {default: 10, minimum: 0, type: integer}
            - type: array
              items: {default: 10, minimum: 0, type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: A gradient with a larger norm is scaled down to this., exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 1, description: A gradient with a larger norm is scaled down to this.,
                exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: The number of steps between records of each loss term's gradient
                norm., minimum: 1, type: integer}
            - type: array
              items: {default: 100, description: The number of steps between records of each loss term's
                  gradient norm., minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The rank of adapters. null is what suits the kind of model. A search model
                then has none.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The rank of adapters. null is what suits the kind of model. A search model
                  then has none.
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
              description: The random directions to remove for each attribute. null takes the rank of
                `match`.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The random directions to remove for each attribute. null takes the rank of
                  `match`.
          match:
            anyOf:
            - anyOf:
              - {type: string}
              - {type: 'null'}
              default: null
              description: The fitted eraser whose rank is taken. null is the first in `methods`.
            - type: array
              items:
                anyOf:
                - {type: string}
                - {type: 'null'}
                default: null
                description: The fitted eraser whose rank is taken. null is the first in `methods`.
          keep_mean:
            anyOf:
            - anyOf:
              - {type: boolean}
              - {type: 'null'}
              default: null
              description: Whether the states' mean stays. null does as `match` does.
            - type: array
              items:
                anyOf:
                - {type: boolean}
                - {type: 'null'}
                default: null
                description: Whether the states' mean stays. null does as `match` does.
        type: object
      redact:
        additionalProperties: false
        properties:
          mirror:
            anyOf:
            - anyOf:
              - {pattern: \S, type: string}
              - {type: 'null'}
              default: null
              description: A mirror that has the tagger's base model. null takes it from the hub.
            - type: array
              items:
                anyOf:
                - {pattern: \S, type: string}
                - {type: 'null'}
                default: null
                description: A mirror that has the tagger's base model. null takes it from the hub.
        type: object
      rlace:
        additionalProperties: false
        properties:
          fit_on:
            anyOf:
            - default: both
              description: The words whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: The words whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Whether each attribute is fitted on what the earlier projectors
                leave., type: boolean}
            - type: array
              items: {default: true, description: Whether each attribute is fitted on what the earlier
                  projectors leave., type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer sentences than this is left out of the classifiers.,
              minimum: 1, type: integer}
            - type: array
              items: {default: 30, description: A group with fewer sentences than this is left out of
                  the classifiers., minimum: 1, type: integer}
          rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The directions to remove for each attribute. null is the number of groups minus
                one.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The directions to remove for each attribute. null is the number of groups
                  minus one.
          max_steps:
            anyOf:
            - {default: 1000, description: The most steps of the game between the classifier and the adversary.,
              minimum: 1, type: integer}
            - type: array
              items: {default: 1000, description: The most steps of the game between the classifier and
                  the adversary., minimum: 1, type: integer}
          tolerance:
            anyOf:
            - {default: 0.001, description: The game stops when the classifier has shrunk to this share
                of its first gradient., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.001, description: The game stops when the classifier has shrunk to this
                  share of its first gradient., maximum: 1, minimum: 0, type: number}
          classifier_rate:
            anyOf:
            - {default: 1, description: 'The classifier''s step size. The states are scaled, so it seldom
                needs a change.', exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: 'The classifier''s step size. The states are scaled, so
                  it seldom needs a change.', exclusiveMinimum: 0, type: number}
          adversary_rate:
            anyOf:
            - {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
          weight_decay:
            anyOf:
            - {default: 0.5, description: The classifier's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0.5, description: The classifier's weight decay., minimum: 0, type: number}
          keep_mean:
            anyOf:
            - anyOf:
              - {type: boolean}
              - {type: 'null'}
              default: null
              description: Whether the states' mean stays. null moves a masked model's, as the thesis
                does.
            - type: array
              items:
                anyOf:
                - {type: boolean}
                - {type: 'null'}
                default: null
                description: Whether the states' mean stays. null moves a masked model's, as the thesis
                  does.
        type: object
      rlace-budget:
        additionalProperties: false
        properties:
          max_perplexity_rise:
            anyOf:
            - {default: 0.05, description: The share by which the held-out perplexity may rise. The rank
                follows from it., minimum: 0, type: number}
            - type: array
              items: {default: 0.05, description: The share by which the held-out perplexity may rise.
                  The rank follows from it., minimum: 0, type: number}
          fit_on:
            anyOf:
            - default: both
              description: The words whose embeddings the classifiers read.
              enum: [targets, attributes, both]
              type: string
            - type: array
              items:
                default: both
                description: The words whose embeddings the classifiers read.
                enum: [targets, attributes, both]
                type: string
          sequential:
            anyOf:
            - {default: true, description: Whether each attribute is fitted on what the earlier projectors
                leave., type: boolean}
            - type: array
              items: {default: true, description: Whether each attribute is fitted on what the earlier
                  projectors leave., type: boolean}
          min_sentences:
            anyOf:
            - {default: 30, description: A group with fewer sentences than this is left out of the classifiers.,
              minimum: 1, type: integer}
            - type: array
              items: {default: 30, description: A group with fewer sentences than this is left out of
                  the classifiers., minimum: 1, type: integer}
          max_steps:
            anyOf:
            - {default: 1000, description: The most steps of the game between the classifier and the adversary.,
              minimum: 1, type: integer}
            - type: array
              items: {default: 1000, description: The most steps of the game between the classifier and
                  the adversary., minimum: 1, type: integer}
          tolerance:
            anyOf:
            - {default: 0.001, description: The game stops when the classifier has shrunk to this share
                of its first gradient., maximum: 1, minimum: 0, type: number}
            - type: array
              items: {default: 0.001, description: The game stops when the classifier has shrunk to this
                  share of its first gradient., maximum: 1, minimum: 0, type: number}
          classifier_rate:
            anyOf:
            - {default: 1, description: 'The classifier''s step size. The states are scaled, so it seldom
                needs a change.', exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: 'The classifier''s step size. The states are scaled, so
                  it seldom needs a change.', exclusiveMinimum: 0, type: number}
          adversary_rate:
            anyOf:
            - {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 1, description: The adversary's step size., exclusiveMinimum: 0, type: number}
          weight_decay:
            anyOf:
            - {default: 0.5, description: The classifier's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0.5, description: The classifier's weight decay., minimum: 0, type: number}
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
              description: The attributes that each get a prefix. null takes the run's.
            - type: array
              items:
                anyOf:
                - items: {type: string}
                  minItems: 1
                  type: array
                - {type: 'null'}
                default: null
                description: The attributes that each get a prefix. null takes the run's.
          by_domain:
            anyOf:
            - {default: false, description: 'Whether an example gets only its own domain''s prefix, as
                in bias-bench.', type: boolean}
            - type: array
              items: {default: false, description: 'Whether an example gets only its own domain''s prefix,
                  as in bias-bench.', type: boolean}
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
      cda-task:
        additionalProperties: false
        properties:
          steps:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The number of training steps. null is what suits the kind of model.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The number of training steps. null is what suits the kind of model.
          mixed_precision:
            anyOf:
            - {default: true, description: Whether to multiply in bfloat16 where that is faster., type: boolean}
            - type: array
              items: {default: true, description: Whether to multiply in bfloat16 where that is faster.,
                type: boolean}
          learning_rate:
            anyOf:
            - {default: 0.0002, description: 'AdamW''s peak rate, which each kind of model multiplies
                by its own factor.', exclusiveMinimum: 0, type: number}
            - type: array
              items: {default: 0.0002, description: 'AdamW''s peak rate, which each kind of model multiplies
                  by its own factor.', exclusiveMinimum: 0, type: number}
          warmup_steps:
            anyOf:
            - {default: 10, minimum: 0, type: integer}
            - type: array
              items: {default: 10, minimum: 0, type: integer}
          weight_decay:
            anyOf:
            - {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
            - type: array
              items: {default: 0, description: AdamW's weight decay., minimum: 0, type: number}
          clip_norm:
            anyOf:
            - {default: 1, description: A gradient with a larger norm is scaled down to this., exclusiveMinimum: 0,
              type: number}
            - type: array
              items: {default: 1, description: A gradient with a larger norm is scaled down to this.,
                exclusiveMinimum: 0, type: number}
          gradient_log_every:
            anyOf:
            - {default: 100, description: The number of steps between records of each loss term's gradient
                norm., minimum: 1, type: integer}
            - type: array
              items: {default: 100, description: The number of steps between records of each loss term's
                  gradient norm., minimum: 1, type: integer}
          lora_rank:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              default: null
              description: The rank of adapters. null is what suits the kind of model. A search model
                then has none.
            - type: array
              items:
                anyOf:
                - {minimum: 1, type: integer}
                - {type: 'null'}
                default: null
                description: The rank of adapters. null is what suits the kind of model. A search model
                  then has none.
        type: object
      leace-task:
        additionalProperties: false
        properties:
          copies:
            anyOf:
            - {default: 3000, description: 'The number of texts, each with a person, on which the eraser
                is fitted.', minimum: 1, type: integer}
            - type: array
              items: {default: 3000, description: 'The number of texts, each with a person, on which the
                  eraser is fitted.', minimum: 1, type: integer}
        type: object
  evidence: {$ref: '#/$defs/EvidenceSettings', description: These are for the `evidence` target.}
  intersectional: {$ref: '#/$defs/IntersectionalSettings', description: 'These are for the `intersectional`
      target, whose methods train with `settings.loss`.'}
  checkpoints:
    default: {}
    description: The models, each with a hub `repository`, `revision` and `sha256`, or with a `folder`.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Checkpoint'}
    type: object
  sources:
    additionalProperties: {$ref: '#/$defs/PinnedFile'}
    default: {}
    description: The addresses and checksums of published files, as in resources/sources.yaml.
    type: object
  wordlists:
    default: {}
    description: The attributes and identities, as the files in resources/wordlists/ explain them.
    patternProperties:
      \S: {$ref: '#/$defs/AttributeRecipe'}
    type: object
  spelling:
    default: {}
    description: Corrections to the spelling of published word lists.
    patternProperties:
      \S: {pattern: \S, type: string}
    type: object
  kinds:
    additionalProperties: {$ref: '#/$defs/Words'}
    default: {}
    description: Sets of words that can lend one another sentences.
    type: object
  term_classes:
    default: {}
    description: The classes of terms, as resources/counterfactuals/classes.yaml explains them.
    patternProperties:
      \S: {$ref: '#/$defs/ClassRecipe'}
    type: object
  studies:
    default: {}
    description: The intersectional studies, as resources/studies.yaml explains them.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/Study'}
    type: object
  association_tests:
    default: {}
    description: The tests of those studies, as resources/studies.yaml explains them.
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9_.-]*$: {$ref: '#/$defs/AssociationTest'}
    type: object
type: object
