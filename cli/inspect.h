#pragma once

#include "cli/job.h"

namespace clothbake {

struct InspectArguments {
  JobArguments job;
  std::vector<std::string> nodes;
  std::optional<std::string> where;  ///< A map's name, or a map in braces.
  bool json = false;
};

void inspect(const InspectArguments& arguments);

}  // namespace clothbake
