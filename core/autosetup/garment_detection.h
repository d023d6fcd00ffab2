// Chooses the garments that `--auto` sets up and that `inspect` lists.
#pragma once

#include <string>
#include <vector>

#include "core/autosetup/loose_parts.h"

namespace clothbake {

/// A mesh, or a part of one, that looks like a garment.
struct LikelyGarment {
  std::string cloth;   ///< Its name, in the form that `--cloth` takes.
  std::string reason;  ///< Why it looks like one, as a phrase for the user.
};

/// Returns whether a word of `name`, which may be in camel case, is a garment or its plural.
bool sounds_like_cloth(const std::string& name);

/// Returns the mesh nodes in which cloth hangs loose. Where a character has no legs to go by, it
/// returns the meshes, and the parts of meshes, that are named or shaped like garments.
std::vector<LikelyGarment> find_garments(const Scene& scene,
                                         const std::map<Index, LooseParts>& loose);

}  // namespace clothbake
