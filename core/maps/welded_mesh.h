// The welded mesh: a mesh node's bind shape with its seams closed. Weight maps, the automatic
// set-up and garment building all start from it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/geometry/surface.h"
#include "core/geometry/weld.h"
#include "core/scene/scene.h"

namespace clothbake {

/// A mesh node in its bind shape, in metres, with coincident vertices welded into points.
struct WeldedMesh {
  const Scene& scene;
  Index node;
  double metres_per_unit;
  Shape shape;  ///< The bind shape of the original, unwelded vertices.
  Weld weld;
  std::vector<bool> chosen;  ///< For each primitive: whether it is part of the garment.
  Surface surface;           ///< All welded points, but only the chosen primitives' triangles.
};

/// Welds the mesh at `node`, and chooses the primitives that have any of `materials` (names or
/// patterns), or all of them if `materials` is empty. `scene` must outlive the result. Borders
/// within `seam_width` metres of each other are sewn; the default goes by the mesh's size.
WeldedMesh make_welded_mesh(const Scene& scene, Index node, std::span<const std::string> materials,
                            double metres_per_unit, std::optional<float> seam_width = {});

inline const Mesh& mesh_of(const WeldedMesh& welded) { return mesh_of(welded.scene, welded.node); }

inline const std::string& name_of(const WeldedMesh& welded) {
  return welded.scene.nodes[welded.node].name;
}

/// Throws a usage error if the welded mesh has no chosen triangles to make cloth of.
void require_triangles(const WeldedMesh& welded);

/// Returns the unwelded triangles of the chosen primitives or, if `chosen` is false, of the others.
std::vector<Triangle> triangles_where(const WeldedMesh& welded, bool chosen);

/// Returns for each point whether it joins a chosen triangle to one that is not chosen.
std::vector<bool> sewn_points(const WeldedMesh& welded);

/// Expands one value for each welded point into one for each vertex.
template <class Values>
std::vector<float> at_vertices(const WeldedMesh& welded, const Values& at_points) {
  std::vector<float> values;
  values.reserve(welded.weld.point_of.size());
  for (const Index point : welded.weld.point_of) {
    values.push_back(static_cast<float>(at_points[point]));
  }
  return values;
}

/// Returns a point on the character's vertical axis in the bind pose, in metres.
Vec3 body_axis(const WeldedMesh& welded);

}  // namespace clothbake
