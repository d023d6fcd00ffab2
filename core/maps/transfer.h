// Transfers per-vertex values from one mesh to another: between LODs, and from a second file.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/warnings.h"
#include "core/geometry/nearest.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// A reference to a mesh node in a particular scene.
struct MeshRef {
  const Scene* scene = nullptr;
  Index node = 0;
};

inline bool operator==(const MeshRef& a, const MeshRef& b) {
  return a.scene == b.scene && a.node == b.node;
}

/// Returns the node among `candidates` of `other` that corresponds to `here`: itself or the node of
/// the same name, or else the finest of its LODs. Returns nullopt if there is none.
std::optional<Index> counterpart(const MeshRef& here, const Scene& other,
                                 std::span<const Index> candidates);

/// Returns for each vertex of `to` the point on `from` that it takes its values from: the same
/// vertex if the meshes are numbered alike, and otherwise the nearest point in the bind shape.
std::vector<SurfacePoint> correspond(const MeshRef& from, const MeshRef& to, Warnings& warnings);

/// Interpolates the per-vertex `values` at each of `places`, as `correspond` returns them.
WeightMap transfer(std::span<const float> values, std::span<const SurfacePoint> places);

}  // namespace clothbake
