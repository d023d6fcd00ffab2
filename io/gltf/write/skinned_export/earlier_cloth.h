// Takes the cloth out of one of our own outputs with a kept skin, so that baking it again replaces
// that cloth and does not add to it.
#pragma once

#include <set>

#include "io/model/character.h"

namespace clothbake::gltf {

/// Returns the mesh nodes to which an earlier bake has added morph targets or bones.
std::vector<Index> nodes_with_baked_cloth(const Character& character);

/// Returns the materials of the node's primitives that have such cloth.
std::set<std::string> materials_with_baked_cloth(const Character& character, Index node);

/// Returns `character`, which must be as it was read, without the cloth of those `nodes`. Morph
/// targets stay in use in all but the named `clips`. Bones go altogether.
Character without_baked_cloth(const Character& character, std::span<const Index> nodes,
                              std::span<const std::string> clips, const ReadOptions& options);

}  // namespace clothbake::gltf
