// The exact quantile of a list of values. For streams too large to keep, see histogram.h.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace clothbake {

/// Returns the value that `share` (0 to 1) of `values` lie below, or 0 if there are no values.
inline float quantile(std::vector<float> values, double share) {
  if (values.empty()) return 0.0F;
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), values.begin() + rank, values.end());
  return *(values.begin() + rank);
}

}  // namespace clothbake
