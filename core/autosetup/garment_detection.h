// Guesses which meshes of a character are garments, so that they can be suggested to the user.
#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace clothbake {

/// A mesh, or a part of one, that looks like a garment.
struct LikelyGarment {
  std::string cloth;   ///< Its name, in the form that `--cloth` takes.
  std::string reason;  ///< Why it looks like one, as a phrase for the user.
};

/// Returns the meshes, and the parts of meshes, that are named or shaped like garments.
std::vector<LikelyGarment> likely_garments(const Scene& scene);

}  // namespace clothbake
