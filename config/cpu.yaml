# The thesis's twelve rows and all of StereoSet dev, on a training budget that suits two cores.
name: cpu
expects_gpu: false
corpus: news-commentary-v11
threads: 1

seeds: [0, 1, 2]

sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

settings:
  loss:
    batch_size: 16
    max_steps: 90
    gradient_log_every: 30

evidence:
  mark_damage: true
  literature_models: [distilbert]
  control_draws: 10
