#pragma once

#include "cli/job.h"
#include "io/masks/masks.h"

namespace clothbake {

/// The name of the map that `--bones` and its companions make.
constexpr const char* kBonesMap = "bone mask";

struct MaskArguments {
  JobArguments job;
  std::vector<std::string> nodes;
  std::vector<std::string> outputs;
  std::string map = kBonesMap;
  MaskOptions options;
};

void mask(const MaskArguments& arguments);

}  // namespace clothbake
