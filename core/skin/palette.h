// The matrix palette that skins a mesh in a given pose, and the weights of its entries.
#pragma once

#include <vector>

#include "core/scene/pose.h"

namespace clothbake {

/// The matrices that take a mesh's vertices to world space: one for each joint of its skin, and
/// last the world matrix of its node, for vertices without skin weights.
using Palette = std::vector<Matrix>;

/// Returns the palette of the mesh at `node` in `pose`.
Palette palette_of(const Scene& scene, Index node, const Pose& pose);

/// Returns one entry of the palette of the mesh at `node`, without computing the others.
Matrix palette_entry(const Scene& scene, Index node, const Pose& pose, std::size_t entry);

/// Returns the node that drives each entry of the palette.
std::vector<Index> palette_nodes(const Scene& scene, Index node);

/// Calls `visit(entry, weight)` for each palette entry that influences `vertex`. A vertex without
/// skin weights gets the last entry, with weight 1.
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

/// Returns the palette entry with the largest weight on `vertex`.
inline Index main_entry(const Mesh& mesh, std::size_t palette_size, std::size_t vertex) {
  std::pair<float, Index> heaviest{0.0F, 0};
  for_each_influence(mesh, palette_size, vertex, [&](Index entry, float weight) {
    heaviest = std::max(heaviest, {weight, entry});
  });
  return heaviest.second;
}

/// Returns for each palette entry the sum of its weights over the mesh.
std::vector<double> total_weights(const Mesh& mesh, std::size_t palette_size);

/// Returns the palette entry with the largest total weight.
std::size_t heaviest_entry(const Mesh& mesh, std::size_t palette_size);

}  // namespace clothbake
