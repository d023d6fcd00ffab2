// Carrying values from one mesh to another: between levels of detail, and from a second file.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/warnings.h"
#include "core/geometry/nearest.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// A mesh node of some scene.
struct Site {
  const Scene* scene = nullptr;
  Index node = 0;
};

inline bool operator==(const Site& a, const Site& b) {
  return a.scene == b.scene && a.node == b.node;
}

/// Among `candidates` of `other`, the one that stands for `here`: itself or its namesake, or else
/// the finest of its levels.
std::optional<Index> counterpart(const Site& here, const Scene& other,
                                 std::span<const Index> candidates);

/// For each vertex of `to`, the place on `from` that it takes its values from: the same vertex if
/// the meshes are numbered alike, and otherwise the nearest point in the bind shape.
std::vector<SurfacePoint> correspond(const Site& from, const Site& to, Warnings& warnings);

WeightMap transfer(std::span<const float> values, std::span<const SurfacePoint> places);

}  // namespace clothbake
