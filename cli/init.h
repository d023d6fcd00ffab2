#pragma once

#include <string>
#include <vector>

#include "io/spec/overrides.h"

namespace clothbake {

struct InitArguments {
  std::string input;
  std::vector<std::string> cloths;
  std::string output = "-";  ///< "-" is standard output.
  std::vector<Override> flags;
};

void init(const InitArguments& arguments);

}  // namespace clothbake
