#include "core/base/processor.h"

#include <hwy/targets.h>
#include <omp.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// Highway's targets, best first, as they were before any was disabled.
const std::vector<std::int64_t>& runnable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::string name_of(std::int64_t target) {
  if (target == HWY_SCALAR || target == HWY_EMU128) return "portable";
  return target == HWY_AVX3 ? "avx512" : lower_case(hwy::TargetName(target));
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : runnable_targets()) names.push_back(name_of(target));
  return names;
}

void use_simd_target(std::string_view name) {
  for (const std::int64_t target : runnable_targets()) {
    if (name_of(target) == lower_case(name)) {
      hwy::DisableTargets(~target);
      return;
    }
  }
  fail(Fault::kUsage, "no vector target named {} on this machine; choose from {}", in_quotes(name),
       listed(simd_targets()));
}

int available_cores() { return omp_get_num_procs(); }

void use_threads(int count) { omp_set_num_threads(count); }

int threads_for(std::size_t items, std::size_t items_per_thread) {
  const auto most = static_cast<std::size_t>(omp_get_max_threads());
  return static_cast<int>(std::clamp<std::size_t>(items / items_per_thread, 1, most));
}

}  // namespace clothbake
