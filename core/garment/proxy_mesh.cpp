#include "core/garment/proxy_mesh.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numeric>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/garment/sim_mesh_parts.h"
#include "core/geometry/coarsen.h"
#include "core/geometry/layers.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

constexpr double kMostParticles = 2e6;

SimMesh at_resolution(const SimMesh& sheet, float resolution) {
  check_resolution(sheet.surface, resolution);
  const SimMesh coarse = part_of(sheet, coarsen(sheet.surface, pin_flags(sheet), resolution));
  const auto& [points, triangles] = coarse.surface;
  std::vector<Index> each_its_own(points.size());
  std::iota(each_its_own.begin(), each_its_own.end(), 0);
  // A mesh that has just been coarsened may keep longer edges, so that it is not subdivided again.
  const bool was_fine = 2 * points.size() < sheet.surface.points.size();
  Subdivision fine = subdivide(points, each_its_own, triangles, std::vector(triangles.size(), true),
                               longest_edge_at(resolution) * (was_fine ? 1.5F : 1.0F));
  return resampled(coarse, fine.vertices, std::move(fine.triangles));
}

Index find_proxy(const Scene& scene, const std::string& name) {
  std::vector<std::string> names;
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].mesh == kNoIndex) continue;
    if (scene.nodes[node].name == name) return node;
    names.push_back(scene.nodes[node].name);
  }
  fail(Fault::kUsage, "no mesh node named {}; {}", in_quotes(name), suggestion(name, names));
}

/// Returns the named proxy mesh, with the skinning and the limits of the nearest points on `sheet`.
SimMesh from_proxy(const WeldedMesh& welded, const SimMesh& sheet, const std::string& name) {
  const Index node = find_proxy(welded.scene, name);
  if (node == welded.node) fail(Fault::kUsage, "a mesh cannot be its own proxy");
  const WeldedMesh proxy = make_welded_mesh(welded.scene, node, {}, welded.metres_per_unit);
  require_triangles(proxy);
  Surface shape{{}, proxy.surface.triangles};
  for (const Index point : compact(shape.triangles)) {
    shape.points.push_back(proxy.surface.points[point]);
  }
  const std::vector<SurfacePoint> places =
      nearest_points(sheet.surface.points, sheet.surface.triangles, shape.points);
  SimMesh result = resampled(sheet, places, shape.triangles);
  result.surface = shape;
  const Matrix to_mesh = glm::inverse(uniform_scale(welded.metres_per_unit) *
                                      bind_placement(welded.scene, welded.node));
  for (std::size_t i = 0; i < places.size(); ++i) {
    result.mesh.shape.positions[i] = transform_point(to_mesh, shape.points[i]);
  }
  // A row of pins can fall between the proxy's rows.
  const std::vector<SurfacePoint> barycentrics =
      nearest_points(shape.points, shape.triangles, sheet.surface.points);
  for (std::size_t i = 0; i < barycentrics.size(); ++i) {
    if (is_pinned(sheet.limits[i])) result.limits[heaviest_corner(barycentrics[i])] = kPinned;
  }
  return result;
}

}  // namespace

void check_resolution(const Surface& surface, float resolution) {
  const double total = total_area(surface);
  const double longest = std::ranges::max(longest_edges(surface));
  const double least = std::max(std::sqrt(total / kMostParticles), longest / 1000);
  if (resolution >= least) return;
  fail(Fault::kUsage, "a resolution of {:g} m is too fine for it; make it {:.2g} or more",
       resolution, 1.1 * least);
}

std::optional<SimMesh> take_outer_layer(SimMesh& drawn, const Vec3& axis) {
  return take_layers(drawn, axis, {});
}

std::optional<SimMesh> take_layers(SimMesh& drawn, const Vec3& axis, const ClothSettings& cloth) {
  // On another sheet, a drawn vertex could be bound to the wrong one of two close layers.
  const bool keeps_apart = cloth.fabric.self_collision && cloth.proxy.empty() &&
                           (cloth.resolution == 0 || cloth.refines);
  const std::vector<Triangle> triangles =
      separate_layers(drawn.surface, axis, keeps_apart ? pin_flags(drawn) : std::vector<bool>());
  if (triangles.size() == drawn.surface.triangles.size()) return std::nullopt;
  const std::vector<bool> is_outer = used_points(drawn.limits.size(), triangles);
  const bool is_thick = std::ranges::any_of(drawn.surface.triangles, [&](const Triangle& each) {
    return is_outer[each[0]] != is_outer[each[1]] || is_outer[each[0]] != is_outer[each[2]];
  });
  SimMesh outer = part_of(drawn, triangles);
  Shape& shape = outer.mesh.shape;
  // The authored normals of a thick garment lean over its rim.
  if (is_thick) shape.normals = point_normals(shape.positions, outer.surface.triangles);
  const std::vector<SurfacePoint> barycentrics =
      nearest_points(outer.surface.points, outer.surface.triangles, drawn.surface.points);
  for (std::size_t point = 0; point < barycentrics.size(); ++point) {
    Vec3& normal = drawn.mesh.shape.normals[point];
    if (is_thick || !is_outer[point]) {
      normal = unit_or(value_at(barycentrics[point], shape.normals), normal);
    }
  }
  return outer;
}

std::optional<SimMesh> make_proxy_mesh(const WeldedMesh& welded, const ClothSettings& cloth,
                                       SimMesh& drawn) {
  std::optional<SimMesh> proxy_mesh = take_layers(drawn, body_axis(welded), cloth);
  if (!cloth.proxy.empty()) {
    proxy_mesh = within(cloth.place + ": proxy", [&] {
      return from_proxy(welded, proxy_mesh ? *proxy_mesh : drawn, cloth.proxy);
    });
  }
  if (cloth.resolution > 0 && !cloth.refines) {
    proxy_mesh = within(cloth.place, [&] {
      return at_resolution(proxy_mesh ? *proxy_mesh : drawn, cloth.resolution);
    });
  }
  return proxy_mesh;
}

}  // namespace clothbake
