// Declares the wrap deformer's SIMD kernel and the data layout that it reads.
#pragma once

#include <span>

#include "core/base/block.h"

namespace clothbake {

/// Holds one particle of the simulated mesh, either as skinned or as simulated.
struct PointNormal {
  Vec4 point;
  Vec4 normal;  ///< The normal, computed from the faces around the particle.
};

/// Holds a particle as skinned (`before`) and as simulated (`after`). It fills one cache line,
/// because render points read the particles in any order.
struct alignas(64) WrapVertex {
  PointNormal before;
  PointNormal after;
};

/// Holds the barycentric positions of a block of render points on the simulated mesh.
struct BarycentricBlock {
  /// For each corner and lane, the offset of its `WrapVertex` in the array, counted in floats.
  std::array<std::array<Index, kBlockSize>, 3> corners{};
  VectorBlock weights;  ///< The three corners' weights; all 0 for a pinned point.
};

/// Writes each render point's offset from its skinned position in `skin`, as the simulated mesh
/// moves from `before` to `after`.
void wrap_offsets(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> skin,
                  std::span<const WrapVertex> wrap_vertices, std::span<Vec3> offsets);

/// Writes each of `points` in the axes of the surface at its barycentric position, as the simulated
/// mesh lies `before`.
void find_local_places(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> points,
                       std::span<const WrapVertex> wrap_vertices, std::span<VectorBlock> places);

/// Works as the other `wrap_offsets` does, and then moves each point towards its entry in `places`,
/// if that is not empty. No such move is longer than the point's offset, so that cloth which
/// returns to the skin takes all with it.
void wrap_offsets(std::span<const BarycentricBlock> barycentrics,
                  std::span<const VectorBlock> places, std::span<const Vec3> skin,
                  std::span<const WrapVertex> wrap_vertices, std::span<Vec3> offsets);

}  // namespace clothbake
