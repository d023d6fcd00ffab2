// Generates a starting spec for a character, from the automatic setup in core/autosetup.
#pragma once

#include <span>
#include <string>

#include "core/base/warnings.h"
#include "core/scene/scene.h"

namespace clothbake {

/// Returns the text of a commented spec that sets up the garments that `cloths` name. `init` writes
/// this text, and `bake --cloth` runs it.
std::string spec_template(const Scene& scene, std::span<const std::string> cloths,
                          double metres_per_unit, Warnings& warnings);

}  // namespace clothbake
