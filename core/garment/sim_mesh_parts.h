// Makes simulated meshes from the points of another, with their limits, materials and skinning.
#pragma once

#include "core/garment/sim_mesh.h"
#include "core/geometry/nearest.h"

namespace clothbake {

/// Returns a mesh of `triangles` whose points are interpolated from `sheet` at `places`.
SimMesh resampled(const SimMesh& sheet, std::span<const SurfacePoint> places,
                  std::vector<Triangle> triangles);

/// Returns the part of the mesh that `triangles` use, with its points in the order that `compact`
/// gives them.
SimMesh part_of(const SimMesh& sheet, std::vector<Triangle> triangles);

/// Returns for each point whether it is pinned.
std::vector<bool> pin_flags(const SimMesh& sheet);

/// Renumbers the points so that neighbours lie together in memory. They then also share their
/// bones, which makes a dense mesh much quicker to skin.
void sort_by_place(SimMesh& sheet);

}  // namespace clothbake
