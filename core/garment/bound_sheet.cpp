#include "core/garment/bound_sheet.h"

#include <algorithm>
#include <utility>

#include "core/base/statistics.h"
#include "core/garment/coarse_sheet.h"
#include "core/garment/garment_parts.h"
#include "core/garment/proxy_mesh.h"
#include "core/garment/sim_mesh_parts.h"

namespace clothbake {
namespace {

/// Metres. A thicker garment's inner layer may sink into the body, as it was often modelled to.
constexpr float kDeepestInnerLayer = 0.01F;

/// A drawn mesh with more points than this does not fit the processor's near caches.
constexpr std::size_t kMostUnsortedPoints = 4000;

/// Tightens the proxy mesh's limits, because a wrapped point above the surface swings further than
/// the particles under it. Returns how many metres the render mesh reaches behind the proxy mesh.
float make_room_for(std::span<const SurfacePoint> barycentrics, const SimMesh& drawn,
                    std::span<const Triangle> triangles, SimMesh& proxy_mesh) {
  const std::vector<Vec3> normals = point_normals(proxy_mesh.surface.points, triangles);
  std::vector<float> heights(proxy_mesh.limits.size(), 0.0F);
  std::vector<float> depths;
  for (std::size_t i = 0; i < barycentrics.size(); ++i) {
    const SurfacePoint& barycentric = barycentrics[i];
    for (const Index corner : barycentric.corners) {
      heights[corner] = std::max(heights[corner], barycentric.distance);
    }
    depths.push_back(
        glm::dot(value_at(barycentric, proxy_mesh.surface.points) - drawn.surface.points[i],
                 value_at(barycentric, normals)));
  }
  for (std::size_t i = 0; i < heights.size(); ++i) {
    for (float* axis : {&proxy_mesh.limits[i].along, &proxy_mesh.limits[i].across}) {
      *axis = std::max(*axis - 2 * heights[i], *axis / 2);
    }
  }
  return std::clamp(quantile(depths, 0.75), 0.0F, kDeepestInnerLayer);
}

/// Returns, for each particle of `proxy_mesh`, a render vertex near it.
std::vector<Index> nearest_vertices(const SimMesh& drawn,
                                    std::span<const SurfacePoint> barycentrics,
                                    const SimMesh& proxy_mesh) {
  std::vector<std::pair<float, Index>> nearest(proxy_mesh.limits.size(), {kInfinity, kNoIndex});
  for (const auto& [vertex, point] : drawn.bindings) {
    for (const Index corner : barycentrics[point].corners) {
      const float square =
          squared_length(drawn.surface.points[point] - proxy_mesh.surface.points[corner]);
      nearest[corner] = std::min(nearest[corner], {square, vertex});
    }
  }
  // A finer proxy mesh has particles that no render vertex is bound to. They take a neighbour's.
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (const auto& [a, b, c] : proxy_mesh.surface.triangles) {
      const Index known = std::min({nearest[a], nearest[b], nearest[c]}).second;
      for (const Index corner : {a, b, c}) {
        if (known == kNoIndex || nearest[corner].second != kNoIndex) continue;
        nearest[corner].second = known;
        has_spread = true;
      }
    }
  }
  std::vector<Index> vertices(nearest.size());
  std::ranges::transform(nearest, vertices.begin(), [&](const auto& each) {
    return each.second == kNoIndex ? drawn.bindings.front().vertex : each.second;
  });
  return vertices;
}

RenderBinding bind_to_cloth(const ClothSelection& selection) {
  const auto& [settings, welded, drawn] = selection;
  RenderBinding result{welded.node, drawn.bindings, TangentFrames(welded, drawn)};
  for (const auto& [vertex, particle] : drawn.bindings) {
    if (!is_pinned(drawn.limits[particle])) result.free_vertices.push_back(vertex);
  }
  return result;
}

/// Gives a joined part the whole sheet's normals, so that both sides of a seam have one backstop.
void take_normals(const SimMesh& sheet, std::span<const SurfacePoint> barycentrics, SimMesh& part) {
  for (std::size_t i = 0; i < barycentrics.size(); ++i) {
    Vec3& normal = part.mesh.shape.normals[i];
    normal = unit_or(value_at(barycentrics[i], sheet.mesh.shape.normals), normal);
  }
}

/// Returns the mesh that the settings ask to simulate in place of the drawn ones, if any.
std::optional<SimMesh> proxy_mesh_of(const GarmentMeshes& meshes) {
  auto& [cloth, welded, drawn] = *meshes.simulated.front();
  if (meshes.simulated.size() == 1) return make_proxy_mesh(welded, cloth, drawn);
  SimMesh whole = joined(meshes.simulated);
  std::optional<SimMesh> proxy_mesh = make_proxy_mesh(welded, cloth, whole).value_or(whole);
  take_layers(drawn, body_axis(welded), cloth);
  return proxy_mesh;
}

/// Chooses the sheet. Returns the places on it of the first drawn mesh's points, or nothing if it
/// is that mesh.
std::vector<SurfacePoint> choose_sheet(const GarmentMeshes& meshes, BoundSheet& bound) {
  auto& [cloth, welded, drawn] = *meshes.simulated.front();
  bound.proxy_mesh = proxy_mesh_of(meshes);
  const SimMesh& dense = bound.proxy_mesh ? *bound.proxy_mesh : drawn;
  const float edge = coarse_edge_for(dense, cloth);
  if ((edge > 0 || bound.proxy_mesh) && drawn.limits.size() > kMostUnsortedPoints) {
    sort_by_place(drawn);
  }
  std::vector<SurfacePoint> places;
  if (bound.proxy_mesh) {
    places = nearest_points(dense.surface.points, facing_triangles(dense), drawn.surface.points);
  }
  std::optional<CoarseSheet> coarse =
      edge > 0 ? make_coarse_sheet(dense, edge, cloth.fabric.material) : std::nullopt;
  if (!coarse) return places;
  bound.coarse_edge = edge;
  bound.is_drawn_alone = !bound.proxy_mesh && meshes.trims.empty();
  places = bound.proxy_mesh ? places_over(*coarse, places, drawn.surface.points)
                            : std::move(coarse->places);
  bound.proxy_mesh = std::move(coarse->mesh);
  return places;
}

}  // namespace

BoundSheet make_bound_sheet(const Scene& rigged, const GarmentMeshes& meshes) {
  BoundSheet bound;
  auto& [cloth, welded, drawn] = *meshes.simulated.front();
  const std::vector<SurfacePoint> places = choose_sheet(meshes, bound);
  const SimMesh& sheet = bound.proxy_mesh ? *bound.proxy_mesh : drawn;
  bound.triangles = facing_triangles(sheet);
  const Surface facing{sheet.surface.points, bound.triangles};
  const auto places_of = [&](const ClothSelection& each) {
    return nearest_points(facing.points, facing.triangles, each.drawn.surface.points);
  };
  const auto wrap = [&](ClothSelection& each, std::span<const SurfacePoint> own) -> WrapDeformer& {
    if (meshes.simulated.size() > 1 && std::ranges::count(meshes.simulated, &each) > 0) {
      take_normals(sheet, own, each.drawn);
    }
    return bound.render_bindings.emplace_back(bind_to_cloth(each))
        .wrap_deformer.emplace(rigged, each.welded.node, each.drawn, own);
  };

  if (bound.proxy_mesh) {
    WrapDeformer& deformer = wrap(*meshes.simulated.front(), places);
    if (cloth.proxy.empty()) deformer.hold_bind_places(facing, drawn.surface.points);
    cloth.contact_material.thickness +=
        make_room_for(places, drawn, bound.triangles, *bound.proxy_mesh);
    bound.vertices = nearest_vertices(drawn, places, sheet);
  } else {
    bound.render_bindings.push_back(bind_to_cloth(*meshes.simulated.front()));
    bound.vertices.assign(sheet.limits.size(), kNoIndex);
    for (const auto& [vertex, particle] : sheet.bindings) {
      bound.vertices[particle] = std::min(bound.vertices[particle], vertex);
    }
  }
  for (const auto others : {std::span(meshes.simulated).subspan(1), std::span(meshes.levels)}) {
    for (ClothSelection* each : others) {
      take_layers(each->drawn, body_axis(welded), cloth);
      wrap(*each, places_of(*each));
    }
  }
  for (ClothSelection* trim : meshes.trims) {
    wrap(*trim, places_of(*trim)).hold_bind_places(facing, trim->drawn.surface.points);
  }
  return bound;
}

}  // namespace clothbake
