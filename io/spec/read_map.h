// Reads a spec's maps, which describe per-vertex values as a source plus modifiers. core/maps
// evaluates them.
#pragma once

#include "core/maps/map_spec.h"
#include "io/spec/asset_cache.h"
#include "io/spec/values.h"

namespace clothbake {

constexpr Range kAnyNumber{-kUnbounded, kUnbounded};

/// Reads a per-vertex value: a number within the range `constant`, the name of a map, or an inline
/// map table.
MapSpec read_map(const Setting& setting, const Range& constant, const AssetCache& assets);

/// Reads the named maps of the `[maps]` table.
NamedMaps read_named_maps(const Setting& table, const AssetCache& assets);

}  // namespace clothbake
