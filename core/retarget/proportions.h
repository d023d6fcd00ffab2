// Compares the bone lengths of two rigs with the same names, and gives one the other's.
#pragma once

#include <optional>

#include "core/scene/scene.h"

namespace clothbake {

/// Returns `source` with the bone lengths and the size of `character`, and with its travel scaled
/// to match. Returns none if it has those already, but for its units.
std::optional<Scene> with_proportions_of(const Scene& character, const Scene& source);

}  // namespace clothbake
