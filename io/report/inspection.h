// What `inspect` says of a character.
#pragma once

#include <optional>
#include <string>

#include "core/bake/settings.h"
#include "core/base/warnings.h"

namespace clothbake {

enum class Notation { kText, kJson };

/// The meshes that `settings` chooses, the bones, clips and levels, the likely garments, and a
/// summary of each map and coefficient: over each mesh, or where `selection` is at least 0.5.
std::string inspection(const Scene& scene, const BakeSettings& settings,
                       const std::optional<MapSpec>& selection, Notation notation,
                       Warnings& warnings);

}  // namespace clothbake
