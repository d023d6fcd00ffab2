// What `clothbake inspect` does: describes a character and its maps.
#pragma once

#include "io/pipeline/load_job.h"

namespace clothbake {

struct InspectRequest {
  JobRequest job;
  std::vector<std::string> nodes;
  std::optional<std::string> where;  ///< A map's name, or a map in braces.
  bool json = false;
};

void run_inspect(const InspectRequest& request, Diagnostics& diagnostics);

}  // namespace clothbake
