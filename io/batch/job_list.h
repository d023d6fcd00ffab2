#pragma once

#include "io/spec/overrides.h"

namespace clothbake {

constexpr int kJobListVersion = 1;

/// One bake of one input. Its paths are relative to the list's folder.
struct BatchJob {
  std::string name;
  std::string input;
  bool is_matched = false;  ///< Whether a pattern found its input.
  std::optional<std::string> spec;
  std::vector<std::string> cloths;
  std::vector<Override> overrides;

  // Known once its spec has been read. If that is wrong, it has no outputs.
  std::vector<Path> inputs;   ///< With the buffers and textures of the models among them.
  std::vector<Path> outputs;  ///< Patterns, in which `*` stands for a clip's name.
};

/// The jobs of a parsed list, each with the defaults, and one for each file that a pattern finds
/// from the working directory.
std::vector<BatchJob> read_job_list(const Setting& root);

}  // namespace clothbake
