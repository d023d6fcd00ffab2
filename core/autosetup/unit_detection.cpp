#include "core/autosetup/unit_detection.h"

#include <algorithm>

#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

// Metres.
constexpr double kSmallestCharacter = 0.1;
constexpr double kLargestCharacter = 30.0;
constexpr double kPersonHeight = 1.7;

/// Placing a mesh poses the whole scene, so only the largest few are measured.
constexpr std::size_t kMostMeasured = 16;

}  // namespace

double character_size(const Scene& scene) {
  std::vector<Index> nodes = scene.mesh_nodes;
  const auto is_rigid = [&](Index node) { return scene.nodes[node].skin == kNoIndex; };
  if (!std::ranges::all_of(nodes, is_rigid)) std::erase_if(nodes, is_rigid);
  std::ranges::stable_sort(nodes, std::greater(),
                           [&](Index node) { return vertex_count(mesh_of(scene, node)); });
  nodes.resize(std::min(nodes.size(), kMostMeasured));
  Bounds bounds;
  for (const Index node : nodes) {
    const Matrix placement = bind_placement(scene, node);
    for (const Vec3& position : mesh_of(scene, node).shape.positions) {
      include(bounds, transform_point(placement, position));
    }
  }
  return (bounds.max - bounds.min)[longest_axis(bounds)];
}

double likely_metres_per_unit(double size) {
  if (!std::isnormal(size) || (size >= kSmallestCharacter && size <= kLargestCharacter)) return 1.0;
  constexpr std::array kUnits{1e-4, 1e-3, 1e-2, 1e2, 1e3, 1e4};
  return *std::ranges::min_element(kUnits, {}, [&](double unit) {
    return std::max(size * unit / kPersonHeight, kPersonHeight / (size * unit));
  });
}

}  // namespace clothbake
