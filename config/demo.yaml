# The whole workflow on BERT-Tiny and the model-written files in resources/demo/.
name: demo
note: Sample data, model-written to show the workflow. These numbers are not evidence about bias.
expects_gpu: false
threads: 1

models: [bert-tiny]
methods: [loss, inlp, rlace, distill]
attributes: [sample-gender, sample-race, sample-religion]
corpus: resources/demo/corpus.txt
triplets: resources/demo/triplets.json

wordlists:
  sample-gender:
    classes: [gender, occupation]
    groups:
      female: {lists: [resources/demo/wordlists/female.txt]}
      male: {lists: [resources/demo/wordlists/male.txt]}
    targets: &occupations_and_traits
      lists: [resources/demo/wordlists/occupations.txt, resources/demo/wordlists/traits.txt]
  sample-race:
    groups:
      african: {words: [african]}
      asian: {words: [asian]}
      european: {words: [european]}
    targets: *occupations_and_traits
  sample-religion:
    groups:
      christian: {words: [christian]}
      jewish: {words: [jewish]}
      muslim: {words: [muslim]}
    targets: *occupations_and_traits

# So that `distill` needs no download either.
term_classes:
  gender:
    keep: {lists: [resources/demo/wordlists/female.txt, resources/demo/wordlists/male.txt]}
  occupation:
    terms: {lists: [resources/demo/wordlists/occupations.txt]}

settings:
  loss: {batch_size: 16, max_steps: 30, gradient_log_every: 10}
  inlp: {min_sentences: 10, max_rounds: 8}
  rlace: {min_sentences: 10}
  leace: {min_sentences: 10}
  inlp-budget: {min_sentences: 10}
  rlace-budget: {min_sentences: 10}
  cda: {steps: 30}
  distill: {steps: 30}

evidence:
  literature_models: []
