// What `clothbake mask` does: computes a weight map, and writes it in any number of formats.
#pragma once

#include "io/masks/masks.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

/// The name of the map that `--bones` and its companions make.
constexpr const char* kBonesMap = "bone mask";

struct MaskRequest {
  JobRequest job;
  std::vector<std::string> nodes;
  std::vector<std::string> outputs;
  std::string map = kBonesMap;
  MaskOptions options;
};

/// A map on one mesh node, with a value for each vertex in the order of a point cache.
struct NodeMask {
  std::string node;
  std::vector<float> values;
};

std::vector<NodeMask> run_mask(const MaskRequest& request, Diagnostics& diagnostics);

}  // namespace clothbake
