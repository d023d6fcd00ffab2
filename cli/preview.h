#pragma once

#include "cli/job.h"

namespace clothbake {

struct PreviewArguments {
  JobArguments job;  ///< Its flags name the pictures.
  std::optional<std::string> show;
};

void preview(const PreviewArguments& arguments);

}  // namespace clothbake
