#pragma once

#include <string_view>

namespace clothbake {

/// Reads `input` as the format called `target`: abc, bvh, csv, fbx, gltf, obj, pc2 or spec. Returns
/// whether it was accepted. A refusal is fine; any other exception is a finding, and so is let
/// through.
bool read_as(std::string_view target, std::string_view input);

}  // namespace clothbake
