#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/spec/spec.h"

namespace clothbake {

struct BatchArguments {
  std::string list;
  std::optional<int> width;  ///< Jobs at a time.
  std::optional<std::string> shard;
  std::optional<std::string> state;
  bool is_dry_run = false;
  bool forces = false;
  std::vector<std::string> allowed_folders;
  Paperwork paperwork;
};

/// Makes the list's folder the working directory.
void batch(BatchArguments arguments);

}  // namespace clothbake
