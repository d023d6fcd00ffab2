// Serves the editor's page and its requests over HTTP, to the user's own browser only.
#pragma once

#include "io/pipeline/load_job.h"

namespace clothbake {

struct EditRequest {
  JobRequest job;
  /// Unset, it goes by the spec's path, so that the browser finds its unsaved work again. 0 takes
  /// any free port.
  std::optional<int> port;
  bool skips_browser = false;
};

/// Prints the editor's address, and serves it until the process is stopped.
void serve_editor(const EditRequest& request, Diagnostics& diagnostics);

}  // namespace clothbake
