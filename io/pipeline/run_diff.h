// What `clothbake diff` does: measures how far apart two bakes are.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "io/pipeline/diagnostics.h"
#include "io/platform/bytes.h"

namespace clothbake {

struct DiffRequest {
  std::array<Path, 2> files;
  std::string tolerance = "0";  ///< A length as it is typed, such as "1mm".
  std::vector<std::string> clips;
  std::optional<double> fps;
  double metres_per_unit = 1.0;
  std::vector<Path> pictures;
};

struct DiffResult {
  double largest_distance = 0.0;  ///< In metres, over the clips that could be compared.
  /// A message for each way in which the bakes differ by more than the tolerance.
  std::vector<std::string> faults;
};

DiffResult run_diff(const DiffRequest& request, const Diagnostics& diagnostics);

}  // namespace clothbake
