// Converts a bake's settings to JSON, for its report and for a batch's up-to-date check.
#pragma once

#include "core/garment/garment.h"
#include "io/files/json.h"
#include "io/spec/spec.h"

namespace clothbake {

/// Returns a setting as JSON, as the user wrote it. Infinity becomes "inf".
Json json_of(const Setting& setting);

/// These return the values in force, defaults included. A coefficient that varies is "map".
Json json_of(const ClothSettings& cloth);
Json json_of(const Wind& wind);

/// Returns the settings in force, defaults included, and under "spec" the `tree` that they were
/// read from.
Json settings_json(const Spec& spec, const Setting& tree, const Scene& scene,
                   std::span<const Garment> garments);

}  // namespace clothbake
