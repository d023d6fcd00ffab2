// Updates a render mesh's normals and tangents after the cloth has moved its vertices.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/garment/sim_mesh.h"
#include "core/geometry/adjacency.h"

namespace clothbake {

/// Rotates normals and tangents as the cloth rotates the surface around them, so that authored
/// shading survives: hard edges stay hard, and UV seams stay invisible.
class TangentFrames {
 public:
  TangentFrames(const WeldedMesh& welded, const SimMesh& sheet);

  /// Rotates the skinned normals and tangents in `shape`. `before` holds the particles' skinned
  /// positions, and `after` their simulated ones. Where the cloth has left the skin, the normals go
  /// by the bind shape instead, so that a crease of the skinning leaves no mark on smooth cloth.
  void follow(std::span<const Vec3> before, std::span<const Vec3> after, Shape& shape) const;

 private:
  /// Groups the vertices that share a particle and a normal, and so must rotate together.
  struct Patch {
    Index particle = 0;
    Index vertex = 0;  ///< The patch's first vertex; kNoIndex if the patch is not to rotate.
    Vec3 lean{0};  ///< Its authored normal, along the axes that `axes_at` gives in the bind shape.
    float size = 0.0F;  ///< The length of its edges in the bind shape, roughly.
  };

  /// Returns the surface's normal and two tangents at a patch, or none if it has collapsed. `faces`
  /// has the area vector of each triangle between `points`.
  [[nodiscard]] std::optional<glm::mat3> axes_at(Index patch, std::span<const Vec3> points,
                                                 std::span<const Vec3> faces) const;

  std::vector<Triangle> triangles_;  ///< The render mesh's triangles, as particle indices.
  std::vector<Patch> patches_;
  std::vector<Index> next_vertex_;  ///< For each vertex, the next of its patch, or kNoIndex.
  Fans fans_;                       ///< The triangles around each patch.
};

}  // namespace clothbake
