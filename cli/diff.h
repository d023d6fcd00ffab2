#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "io/files/bytes.h"

namespace clothbake {

struct DiffArguments {
  std::array<Path, 2> files;
  std::string tolerance = "0";
  std::vector<std::string> clips;
  std::optional<double> fps;
  double metres_per_unit = 1.0;
  std::vector<Path> pictures;
};

/// Fails if the two differ.
void diff(const DiffArguments& arguments);

}  // namespace clothbake
