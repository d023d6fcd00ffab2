#pragma once

#include <span>
#include <vector>

#include "core/bake/sheet.h"
#include "core/geometry/adjacency.h"

namespace clothbake {

/// Turns normals and tangents as the cloth turns the surface around them, so that authored
/// shading survives: hard edges stay hard, and UV seams stay unseen.
class Shading {
 public:
  Shading(const Canvas& canvas, const Sheet& sheet);

  /// `shape` has the skinned directions, and `before` and `after` the particles' positions on the
  /// skin and in the cloth.
  void follow(std::span<const Vec3> before, std::span<const Vec3> after, Shape& shape) const;

 private:
  /// Vertices at one particle with one normal, which must turn as one.
  struct Patch {
    Index particle = 0;
    Index vertex = 0;  ///< Its first; kNoIndex if it is not to turn.
  };

  std::vector<Triangle> triangles_;  ///< As they are drawn, between particles.
  std::vector<Patch> patches_;
  std::vector<Index> next_vertex_;  ///< For each vertex, the next of its patch, or kNoIndex.
  Fans fans_;                       ///< The triangles around each patch.
};

}  // namespace clothbake
