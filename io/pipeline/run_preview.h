// What `clothbake preview` does: draws a clip, or a map on the character.
#pragma once

#include "io/pipeline/load_job.h"

namespace clothbake {

struct PreviewRequest {
  JobRequest job;                   ///< Its flags name the pictures.
  std::optional<std::string> show;  ///< The map to draw instead of a clip.
};

void run_preview(const PreviewRequest& request, Diagnostics& diagnostics);

}  // namespace clothbake
