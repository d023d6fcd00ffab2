#include "core/garment/garment_parts.h"

#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/seams.h"
#include "core/geometry/winding.h"
#include "core/scene/resample.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// A trim rides on cloth that is nearer to it than this share of the cloth's size.
constexpr float kTrimReach = 0.06F;

void append_particles(const SimMesh& part, SimMesh& whole) {
  const auto first = static_cast<Index>(whole.limits.size());
  const auto add = [](auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  add(whole.surface.points, part.surface.points);
  add(whole.limits, part.limits);
  add(whole.vertex_material, part.vertex_material);
  add(whole.mesh.shape.positions, part.mesh.shape.positions);
  add(whole.mesh.shape.normals, part.mesh.shape.normals);
  for (std::size_t point = 0; point < part.limits.size(); ++point) {
    add(whole.mesh.influences, influences_of(part.mesh, point));
    whole.mesh.influences.resize((first + point + 1) * whole.mesh.influences_per_vertex);
  }
  for (const auto& [a, b, c] : part.surface.triangles) {
    whole.surface.triangles.push_back({first + a, first + b, first + c});
  }
}

}  // namespace

SimMesh joined(std::span<ClothSelection* const> parts) {
  const WeldedMesh& first = parts.front()->welded;
  SimMesh apart;
  for (const ClothSelection* part : parts) {
    if (!moves_alike(first.scene, first.node, part->welded.node)) {
      fail(Fault::kUsage, "{}: {} and {} cannot be joined, since they do not have the same skin",
           part->settings.place, in_quotes(name_of(first)), in_quotes(name_of(part->welded)));
    }
    apart.mesh.influences_per_vertex =
        std::max(apart.mesh.influences_per_vertex, part->drawn.mesh.influences_per_vertex);
  }
  for (const ClothSelection* part : parts) append_particles(part->drawn, apart);

  const float size = diagonal(bounds_of(apart.surface.points));
  const Weld seams =
      sew_borders(apart.surface, parts.front()->settings.weld.value_or(kWidestOpenSeam * size));
  SimMesh whole{.surface = {{}, welded_triangles(apart.surface.triangles, seams.point_of)}};
  std::vector<SurfacePoint> places;
  for (const Index point : seams.first_vertex) {
    places.push_back(at_corner(point));
    whole.surface.points.push_back(apart.surface.points[point]);
    whole.limits.push_back(apart.limits[point]);
    if (!apart.vertex_material.empty()) {
      whole.vertex_material.push_back(apart.vertex_material[point]);
    }
  }
  whole.mesh = resample(apart.mesh, places);
  return whole;
}

std::optional<ClothSelection> select_trim(const Scene& rigged, Index node,
                                          const ClothSelection& garment) {
  WeldedMesh welded = make_welded_mesh(rigged, node, {}, garment.welded.metres_per_unit);
  const SimMesh& cloth = garment.drawn;
  const float reach = kTrimReach * diagonal(bounds_of(cloth.surface.points));
  std::vector<Limits> limits;
  for (const SurfacePoint& place :
       nearest_points(cloth.surface.points, cloth.surface.triangles, welded.surface.points)) {
    const bool rides = place.distance <= reach && std::ranges::any_of(place.corners, [&](Index i) {
                         return !is_pinned(cloth.limits[i]);
                       });
    limits.push_back(rides ? kFree : kPinned);
  }
  SimMesh drawn = make_sim_mesh(welded, mesh_of(rigged, node), limits);
  if (drawn.bindings.empty()) return std::nullopt;
  return ClothSelection{garment.settings, std::move(welded), std::move(drawn)};
}

void orient_normals(SimMesh& sheet, const WeldedMesh& welded) {
  constexpr float kClearlyFacing = 0.25F;
  const std::vector<Triangle> faces = facing_triangles(sheet);
  const std::vector<Index> piece_of = connected_pieces(sheet.limits.size(), faces);
  std::map<Index, std::vector<Triangle>> pieces;
  for (const Triangle& face : faces) pieces[piece_of[face[0]]].push_back(face);
  // A mirroring placement reverses the winding between the mesh's own space and the bind shape.
  const float handedness =
      glm::determinant(bind_placement(welded.scene, welded.node)) < 0 ? -1.0F : 1.0F;
  const Vec3 axis = body_axis(welded);
  std::vector<Triangle> outward;
  for (auto& [label, own] : pieces) {
    if (outwardness(sheet.surface.points, own, axis) * handedness < -kClearlyFacing) turn_over(own);
    outward.insert(outward.end(), own.begin(), own.end());
  }
  Shape& shape = sheet.mesh.shape;
  const std::vector<Vec3> normals = point_normals(shape.positions, outward);
  for (std::size_t i = 0; i < normals.size(); ++i) {
    if (glm::dot(shape.normals[i], normals[i]) < 0) shape.normals[i] = -shape.normals[i];
  }
}

}  // namespace clothbake
