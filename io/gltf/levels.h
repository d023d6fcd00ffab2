// Reads and writes levels of detail as MSFT_lod, in which a node lists the coarser nodes that stand
// in for it. Those nodes are in no glTF scene.
#pragma once

#include <map>

#include "core/scene/scene.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// Adds the meshes of the coarser nodes to the scene's shown meshes, unsorted, and groups them as
/// levels of detail.
void read_levels(const Json& json, Scene& scene);

/// Writes the scene's declared levels of detail into the output's `nodes`. `written` maps scene
/// nodes to output nodes. Returns the output nodes in `written` that are not coarser levels.
Json write_levels(const Scene& scene, const std::map<Index, std::size_t>& written, Json& nodes);

}  // namespace clothbake::gltf
