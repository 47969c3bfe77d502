# The two example plugins, on top of the demo:
#   snakemake evidence export --configfile config/demo.yaml config/plugins.yaml
name: plugins
plugins: [examples/my_method.py, examples/my_benchmark.py]
methods: [mean-difference, rlace]

settings:
  mean-difference: {rank: 2}
