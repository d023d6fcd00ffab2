// MSFT_lod: a node lists coarser nodes that stand in for it, and that are in no scene.
#pragma once

#include <map>

#include "core/scene/scene.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// Adds those nodes' meshes to the scene's shown ones, unsorted, and groups them as levels.
void read_levels(const Json& json, Scene& scene);

/// Declares the scene's levels in `output`, and takes the coarser ones out of its scene.
/// `written` gives the output's node for each of the scene's that it has.
void write_levels(const Scene& scene, const std::map<Index, std::size_t>& written, Json& output);

}  // namespace clothbake::gltf
