// Splits a batch's jobs among machines, as `--shard I/N` or a Slurm job array asks.
#pragma once

#include <optional>
#include <span>

#include "io/batch/job_list.h"

namespace clothbake {

/// One of `count` disjoint parts of a batch.
struct Shard {
  int index = 1;  ///< From 1 to `count`.
  int count = 1;
};

/// Parses the `I/N` of `--shard`. Anything else is a usage error.
Shard parse_shard(std::string_view text);

/// Returns this task's shard of its Slurm job array, or nothing outside such an array.
std::optional<Shard> slurm_shard();

/// Returns the number of cores that Slurm gave this task, or nothing if it has not said.
std::optional<int> slurm_cores();

/// Returns the indices of the shard's jobs, largest input first. Shards differ by at most one job,
/// and little in total input size. The split does not depend on what has already been baked.
std::vector<std::size_t> share_of(std::span<const BatchJob> jobs, const Shard& shard);

}  // namespace clothbake
