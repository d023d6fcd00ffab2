#pragma once

#include <span>

#include "core/maps/map_spec.h"

namespace clothbake {

/// Refuses a name that no map has, and maps that are made from themselves, among `named` and in
/// `others`, which may refer to them.
void check_references(const NamedMaps& named, std::span<const MapSpec* const> others);

/// `map` and every map that it is made from, each once. `named` must have passed that check.
std::vector<const MapSpec*> ingredients(const MapSpec& map, const NamedMaps& named);

}  // namespace clothbake
