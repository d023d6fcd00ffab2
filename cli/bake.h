#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/spec/overrides.h"

namespace clothbake {

struct BakeArguments {
  std::string input;
  std::optional<std::string> spec;
  std::vector<std::string> cloths;
  std::vector<std::string> assignments;  ///< Of `--set`.
  std::vector<Override> flags;           ///< The options that stand for keys of the spec.
};

void bake(const BakeArguments& arguments);

}  // namespace clothbake
