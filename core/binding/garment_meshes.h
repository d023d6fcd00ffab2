// A garment's meshes while they are being bound, and how they enter the scene as skinned meshes.
#pragma once

#include "core/base/warnings.h"
#include "core/binding/wearer.h"

namespace clothbake {

/// One mesh node of a garment.
struct GarmentMesh {
  Node node;
  Mesh mesh;
  Matrix placement{1.0};  ///< From the mesh's own space to the scene's.
  /// For each vertex, its place on the wearer in metres, and its weights.
  std::vector<Vec3> places;
  std::vector<NodeWeights> weights;
  /// For each vertex, the turn that it has had since `placement`. It may be empty.
  std::vector<glm::dmat3> turns;
};

/// Returns the mesh at `node` of `source`, with its places as `to_metres` gives them.
GarmentMesh make_garment_mesh(const Scene& source, Index node, const Matrix& to_metres,
                              double metres_per_unit);

/// Returns the meshes' places and triangles as one list each, with nothing welded.
Surface joined_surface(std::span<const GarmentMesh> meshes);

/// Sews the meshes' panels if `sews`, eases them out of the wearer, and gives weights to the
/// vertices that have none.
void fit_to_wearer(const WearerBody& wearer, bool sews, std::span<GarmentMesh> meshes,
                   Warnings& warnings);

/// Gives the scene's `node` the mesh, taken from the wearer's pose back to `bind`, and a skin.
void install_mesh(GarmentMesh garment, const Pose& worn, std::span<const Matrix> bind,
                  std::span<const Index> bones, double metres_per_unit, Index node, Scene& scene);

}  // namespace clothbake
