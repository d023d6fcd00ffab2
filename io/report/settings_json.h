#pragma once

#include "core/bake/garment.h"
#include "io/files/json.h"
#include "io/spec/spec.h"

namespace clothbake {

/// As it was written. Infinity becomes "inf".
Json json_of(const Setting& setting);

/// The settings in force, defaults included, and under "spec" the `tree` that they were read from.
Json settings_json(const Spec& spec, const Setting& tree, const Scene& scene,
                   std::span<const Garment> garments);

}  // namespace clothbake
