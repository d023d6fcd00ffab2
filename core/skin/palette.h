#pragma once

#include <vector>

#include "core/scene/pose.h"

namespace clothbake {

/// The matrices that can carry a mesh's vertices into the world: one for each joint of its skin,
/// and last its node's own, for vertices without skin weights.
using Palette = std::vector<Matrix>;

Palette palette_of(const Scene& scene, Index node, const Pose& pose);

Matrix palette_entry(const Scene& scene, Index node, const Pose& pose, std::size_t entry);

/// The node that moves each entry of the palette.
std::vector<Index> palette_nodes(const Scene& scene, Index node);

/// Calls `visit(entry, weight)` for each palette entry that carries `vertex`.
template <class Visit>
void for_each_influence(const Mesh& mesh, std::size_t palette_size, std::size_t vertex,
                        const Visit& visit) {
  bool is_skinned = false;
  for (const Influence& influence : influences_of(mesh, vertex)) {
    if (palette_size == 1 || influence.weight == 0) continue;
    visit(influence.joint, influence.weight);
    is_skinned = true;
  }
  if (!is_skinned) visit(static_cast<Index>(palette_size - 1), 1.0F);
}

/// For each palette entry, the sum of its weights over the mesh.
std::vector<double> total_weights(const Mesh& mesh, std::size_t palette_size);

/// The palette entry that carries the most of the mesh.
std::size_t heaviest_entry(const Mesh& mesh, std::size_t palette_size);

}  // namespace clothbake
