#!/usr/bin/env bash
#SBATCH --job-name=flyaway
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --requeue
#
# One shard of a batch for each task of a Slurm array. The arguments are those of `flyaway-cli batch`:
#
#     sbatch --array=1-16 flyaway-batch.sbatch photos --masks masks --out cutouts
#
# Submit it again after a failure or a time limit, and it goes on where it stopped. To repeat only some tasks,
# give the number of shards too: sbatch --array=3,7 --export=ALL,FLYAWAY_SHARDS=16 ...
set -euo pipefail
shards=${FLYAWAY_SHARDS:-${SLURM_ARRAY_TASK_COUNT:?submit this with --array=1-N}}
if [ -z "${FLYAWAY_SHARDS:-}" ] && { [ "$SLURM_ARRAY_TASK_MIN" != 1 ] || [ "$SLURM_ARRAY_TASK_MAX" != "$shards" ]; }; then
    echo "The array has to be 1-N, or FLYAWAY_SHARDS has to be set." >&2
    exit 2
fi
# Where Slurm does not bind a task to its cores, PoCL would start a thread for every core of the node.
export POCL_MAX_PTHREAD_COUNT=$SLURM_CPUS_PER_TASK
# Flyaway would budget for all of the node's memory.
exec flyaway-cli batch "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --memory "$((${SLURM_MEM_PER_NODE:-4096} * 700))e-6"
