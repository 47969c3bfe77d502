# pip install snakemake-executor-plugin-slurm
# snakemake --workflow-profile profiles/slurm
# Name your partitions in partitions.yaml, and run that on the login node, on a shared file system.
# Where Slurm keeps no accounts, add: --slurm-no-account --slurm-status-command squeue
executor: slurm
slurm-partition-config: profiles/slurm/partitions.yaml
jobs: 50
local-cores: 2  # Downloads and tables run on the login node.
retries: 2      # Each doubles the job's memory and time. Training resumes.
rerun-incomplete: true
latency-wait: 60

# GPU jobs ask with --gpus. If your cluster takes only --gres, set `gres: "gpu:1"` in config.yaml.

default-resources:
  nodes: 1  # Slurm could otherwise spread a job's GPUs over several.
  # slurm_account: my-project  # If your cluster needs one.
