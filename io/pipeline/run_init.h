// What `clothbake init` does: writes the spec of the automatic set-up.
#pragma once

#include "io/pipeline/load_job.h"

namespace clothbake {

struct InitRequest {
  JobRequest job;
  std::string output = "-";  ///< "-" is standard output.
};

void run_init(const InitRequest& request, Diagnostics& diagnostics);

}  // namespace clothbake
