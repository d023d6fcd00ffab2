// MSFT_lod: a node lists coarser nodes that stand in for it, and that are in no scene.
#pragma once

#include <map>

#include "core/scene/scene.h"
#include "io/files/json.h"

namespace clothbake::gltf {

/// Adds those nodes' meshes to the scene's shown ones, unsorted, and groups them as levels.
void read_levels(const Json& json, Scene& scene);

/// Declares the scene's levels among the output's `nodes`, and returns those of `written` that are
/// not coarser ones. That gives the output's node for each of the scene's that it has.
Json write_levels(const Scene& scene, const std::map<Index, std::size_t>& written, Json& nodes);

}  // namespace clothbake::gltf
