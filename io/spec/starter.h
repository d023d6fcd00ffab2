#pragma once

#include <span>
#include <string>

#include "core/base/warnings.h"
#include "core/scene/scene.h"

namespace clothbake {

/// The commented spec that sets up the garments that `cloths` name: what `init` writes, and what
/// `bake --cloth` runs.
std::string starter_spec(const Scene& scene, std::span<const std::string> cloths,
                         double metres_per_unit, Warnings& warnings);

}  // namespace clothbake
