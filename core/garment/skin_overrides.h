// Applies the spec's `[[skin]]` tables to a copy of the scene, before garments are built.
#pragma once

#include <memory>

#include "core/maps/map_evaluator.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

/// Returns a copy of the context's scene with the skinning methods, weight profiles and rest
/// weights of `skins`, or null if `skins` is empty. A later table's keys override an earlier one's.
/// Nodes keep their indices.
std::unique_ptr<const Scene> apply_skin_settings(const MapContext& context,
                                                 std::span<const SkinSettings> skins);

}  // namespace clothbake
