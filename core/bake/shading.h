#pragma once

#include <span>
#include <vector>

#include "core/bake/sheet.h"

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
    std::vector<Index> vertices;
    std::vector<Index> triangles;
  };

  std::vector<Triangle> triangles_;  ///< As they are drawn, between particles.
  std::vector<Patch> patches_;
};

}  // namespace clothbake
