#!/usr/bin/env bash
# Bakes a list on a Slurm cluster whose nodes share the working directory, and merges the reports.
# Usage: slurm.sh JOBS [SHARDS]
set -euo pipefail
jobs=$1 shards=${2:-3}
reports=$(mktemp -d reports.XXXXXX)

# Each task of the array finds its own share. One that fails is named by the merge.
sbatch --wait --array="1-$shards" --output="$reports/%a.log" \
  --wrap="clothbake batch ${jobs@Q} --report '$reports/{shard}.json'" || true
clothbake merge "$reports"/*.json --report report.json --summary summary.md
