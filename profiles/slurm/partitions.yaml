# Rename `cpu` and `gpu` to your cluster's partitions; `sinfo` lists them. Jobs that ask for a GPU
# go to the one with `max_gpu`. With a single partition, keep only that one.
partitions:
  cpu: {max_gpu: 0}
  gpu: {max_gpu: 8}  # The GPUs of one node.
