#pragma once

#include "core/maps/map_spec.h"
#include "io/spec/links.h"
#include "io/spec/values.h"

namespace clothbake {

constexpr Range kAnyNumber{-kUnbounded, kUnbounded};

/// A per-vertex value: a number within `constant`, the name of a map, or a map written in place.
MapSpec read_map(const Setting& setting, const Range& constant, const Links& links);

/// The maps of `[maps]`.
NamedMaps read_named_maps(const Setting& table, const Links& links);

}  // namespace clothbake
