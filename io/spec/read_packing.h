// Reads the keys of a spec's [bake] table that fill in `CompressionOptions`, and engine presets.
#pragma once

#include "io/sinks/compression_options.h"
#include "io/spec/values.h"

namespace clothbake {

/// Returns the keys of `[bake]` that say how caches are stored. They write to `packing`, which must
/// outlive them, and must be read in the order returned.
std::vector<Key> packing_keys(CompressionOptions& packing);

}  // namespace clothbake
