#include "core/maps/welded_mesh.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/seams.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// Metres from the origin. Far past any character, and small enough to be cubed in a float.
constexpr float kFurthestPoint = 1e9F;

std::vector<bool> choose_primitives(const Mesh& mesh, std::span<const std::string> materials) {
  std::vector<bool> chosen(mesh.primitives.size(), materials.empty());
  std::vector<std::string> names;
  for (const Primitive& primitive : mesh.primitives) names.push_back(primitive.material);
  for (const std::size_t primitive : find_all_names(materials, names, "material")) {
    chosen[primitive] = true;
  }
  return chosen;
}

Weld weld_and_sew(std::span<const Vec3> vertices, std::span<const Triangle> triangles,
                  std::optional<float> seam_width) {
  Weld exact = weld(vertices);
  Surface surface{{}, welded_triangles(triangles, exact.point_of)};
  for (const Index vertex : exact.first_vertex) surface.points.push_back(vertices[vertex]);
  Weld sewn =
      sew_borders(surface, seam_width.value_or(kWidestOpenSeam * diagonal(bounds_of(vertices))));
  for (Index& point : exact.point_of) point = sewn.point_of[point];
  for (Index& first : sewn.first_vertex) first = exact.first_vertex[first];
  return {std::move(exact.point_of), std::move(sewn.first_vertex)};
}

}  // namespace

WeldedMesh make_welded_mesh(const Scene& scene, Index node, std::span<const std::string> materials,
                            double metres_per_unit, std::optional<float> seam_width) {
  return within("mesh " + in_quotes(scene.nodes[node].name), [&] {
    const Mesh& mesh = mesh_of(scene, node);
    Shape shape = bind_shape(scene, node, metres_per_unit);
    for (const Vec3& position : shape.positions) {
      if (!(glm::length(position) < kFurthestPoint)) {
        fail(Fault::kInput, "its bind shape reaches past {:g} m; check the nodes' scales",
             kFurthestPoint);
      }
    }
    Weld seams = weld_and_sew(shape.positions, mesh.triangles, seam_width);
    WeldedMesh welded{scene,
                      node,
                      metres_per_unit,
                      std::move(shape),
                      std::move(seams),
                      choose_primitives(mesh, materials),
                      {}};
    for (const Index vertex : welded.weld.first_vertex) {
      welded.surface.points.push_back(welded.shape.positions[vertex]);
    }
    welded.surface.triangles =
        welded_triangles(triangles_where(welded, true), welded.weld.point_of);
    return welded;
  });
}

void require_triangles(const WeldedMesh& welded) {
  if (welded.surface.triangles.empty()) {
    fail(Fault::kUsage, "mesh {} cannot be cloth: it has no triangles, or is scaled to nothing",
         in_quotes(name_of(welded)));
  }
}

std::vector<Triangle> triangles_where(const WeldedMesh& welded, bool chosen) {
  const Mesh& mesh = mesh_of(welded);
  std::vector<Triangle> triangles;
  for (std::size_t primitive = 0; primitive < mesh.primitives.size(); ++primitive) {
    if (welded.chosen[primitive] != chosen) continue;
    const std::span<const Triangle> own = triangles_of(mesh, mesh.primitives[primitive]);
    triangles.insert(triangles.end(), own.begin(), own.end());
  }
  return triangles;
}

std::vector<bool> sewn_points(const WeldedMesh& welded) {
  const std::vector<bool> in_chosen =
      used_points(welded.surface.points.size(), welded.surface.triangles);
  std::vector<bool> sewn(in_chosen.size(), false);
  for (const Triangle& triangle : triangles_where(welded, false)) {
    for (const Index vertex : triangle) {
      const Index point = welded.weld.point_of[vertex];
      sewn[point] = in_chosen[point];
    }
  }
  return sewn;
}

Vec3 body_axis(const WeldedMesh& welded) {
  const Scene& scene = welded.scene;
  const std::vector<Matrix> pose = bind_pose(scene);
  const Index skin = skin_carrying(scene, welded.node);
  if (skin == kNoIndex) return pose[welded.node][3] * welded.metres_per_unit;
  DVec4 sum(0.0);
  for (const Index joint : scene.skins[skin].joints) sum += pose[joint][3];
  return sum / sum.w * welded.metres_per_unit;
}

}  // namespace clothbake
