#pragma once

#include "cli/job.h"

namespace clothbake {

struct InitArguments {
  JobArguments job;
  std::string output = "-";  ///< "-" is standard output.
};

void init(const InitArguments& arguments);

}  // namespace clothbake
