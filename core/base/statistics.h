#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace clothbake {

/// The value that `share` (0 to 1) of `values` lie below; 0 if there are none.
inline float quantile(std::vector<float> values, double share) {
  if (values.empty()) return 0.0F;
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), values.begin() + rank, values.end());
  return *(values.begin() + rank);
}

}  // namespace clothbake
