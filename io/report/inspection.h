// Builds the description of a character that `clothbake inspect` prints, as text or JSON.
#pragma once

#include <optional>
#include <string>

#include "core/base/warnings.h"
#include "core/settings/bake_settings.h"
#include "io/model/clip_options.h"

namespace clothbake {

enum class Notation { kText, kJson };

/// Describes the meshes that `settings` chooses, the bones, clips and levels of detail, and the
/// likely garments. Each map and coefficient is summarised per mesh: over all vertices, or over
/// those where `selection` is at least 0.5.
std::string inspection(const Scene& scene, const BakeSettings& settings,
                       const std::optional<MapSpec>& selection, Notation notation,
                       Warnings& warnings);

/// The same, with the bones that the clips of other files drive.
std::string inspection(const Scene& scene, const BakeSettings& settings,
                       const std::optional<MapSpec>& selection, std::span<const BoneMatch> matches,
                       Notation notation, Warnings& warnings);

}  // namespace clothbake
