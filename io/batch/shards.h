#pragma once

#include <optional>
#include <span>

#include "io/batch/job_list.h"

namespace clothbake {

struct Shard {
  int index = 1;  ///< From 1.
  int count = 1;
};

/// Reads `I/N`.
Shard parse_shard(std::string_view text);

/// The task's place in its Slurm job array; none outside of one.
std::optional<Shard> slurm_shard();

/// The cores that Slurm has given the task; none if it has not said.
std::optional<int> slurm_cores();

/// The places of the jobs that fall to the shard, the largest input first. Shares differ by one job
/// at most, and little in the size of their inputs. They do not depend on what has been baked.
std::vector<std::size_t> share_of(std::span<const BatchJob> jobs, const Shard& shard);

}  // namespace clothbake
