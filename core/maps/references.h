// Validates and follows the references by which one weight map is built from others.
#pragma once

#include <span>

#include "core/maps/map_spec.h"

namespace clothbake {

/// Throws a usage error if a map in `named` or `others` refers to an unknown name, or if the
/// references form a cycle or too long a chain. `others` are unnamed maps that may refer to
/// `named`.
void check_references(const NamedMaps& named, std::span<const MapSpec* const> others);

/// Returns `map` and every map that it is built from, each once. `named` must have passed
/// `check_references`.
std::vector<const MapSpec*> ingredients(const MapSpec& map, const NamedMaps& named);

}  // namespace clothbake
