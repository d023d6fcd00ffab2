#include "io/batch/shards.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "io/gltf/uri.h"

namespace clothbake {
namespace {

std::optional<int> number_in_environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? std::nullopt : parse_number<int>(text);
}

std::uintmax_t input_size(const BatchJob& job) {
  const auto size_or_none = [](const Path& path) {
    std::error_code error;
    const std::uintmax_t size = file_size(path, error);
    return error ? 0 : size;
  };
  return size_or_none(job.input) + size_or_none(gltf::buffer_beside(job.input).value_or(""));
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{parse_number<int>(text.substr(0, slash)).value_or(0),
                    parse_number<int>(text.substr(std::min(slash + 1, text.size()))).value_or(0)};
  if (shard.index < 1 || shard.index > shard.count) {
    fail(Fault::kUsage, "--shard {}: write I/N, with I from 1 to N, as in --shard 1/3",
         in_quotes(text));
  }
  return shard;
}

std::optional<Shard> slurm_shard() {
  const std::optional<int> task = number_in_environment("SLURM_ARRAY_TASK_ID");
  if (!task) return std::nullopt;
  const long count = number_in_environment("SLURM_ARRAY_TASK_COUNT").value_or(0);
  const long step = std::max(number_in_environment("SLURM_ARRAY_TASK_STEP").value_or(1), 1);
  const long first = number_in_environment("SLURM_ARRAY_TASK_MIN").value_or(0);
  const long last =
      number_in_environment("SLURM_ARRAY_TASK_MAX").value_or(first + (count - 1) * step);
  if (*task < first || *task > last || last - first != (count - 1) * step) {
    fail(Fault::kUsage,
         "the tasks of this Slurm array are not one even range; use one such as --array=1-4, or "
         "give --shard I/N");
  }
  return Shard{static_cast<int>((*task - first) / step + 1), static_cast<int>(count)};
}

std::optional<int> slurm_cores() {
  const std::optional<int> cores = number_in_environment("SLURM_CPUS_PER_TASK");
  return cores && *cores > 0 ? cores : std::nullopt;
}

std::vector<std::size_t> share_of(std::span<const BatchJob> jobs, const Shard& shard) {
  std::vector<std::uintmax_t> sizes(jobs.size());
  std::ranges::transform(jobs, sizes.begin(), input_size);
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t job) { return sizes[job]; });

  // Each round gives every shard one job; the largest goes to the shard with the least load.
  std::vector<std::pair<std::uintmax_t, int>> loads(
      std::min(static_cast<std::size_t>(shard.count), jobs.size()));
  for (std::size_t i = 0; i < loads.size(); ++i) loads[i].second = static_cast<int>(i) + 1;
  std::vector<std::size_t> share;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i % loads.size() == 0) std::ranges::sort(loads);
    auto& [load, index] = loads[i % loads.size()];
    load += sizes[order[i]];
    if (index == shard.index) share.push_back(order[i]);
  }
  return share;
}

}  // namespace clothbake
