#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

struct LikelyGarment {
  std::string cloth;  ///< What to give `--cloth`.
  std::string reason;
};

/// The meshes, and the parts of meshes, that are named or shaped like garments.
std::vector<LikelyGarment> likely_garments(const Scene& scene);

}  // namespace clothbake
