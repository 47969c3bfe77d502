# The thesis at full scale on the public corpus, with the evidence that marks damage.
name: gpu
corpus: news-commentary-v11
# One job leaves a large GPU mostly idle, so without `--resources gpu=1` several share it.
# With 16 cores, they take about 20 GiB of its memory.
threads: 2

evidence:
  mark_damage: true
  literature_models: []
