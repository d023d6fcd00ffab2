#pragma once

#include "io/packing.h"
#include "io/spec/values.h"

namespace clothbake {

/// The keys of `[bake]` that say how caches are stored. They must be read in this order.
std::vector<Key> packing_keys(Packing& packing);

}  // namespace clothbake
