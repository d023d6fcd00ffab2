#include "core/bake/tailor.h"

#include <algorithm>

#include "core/base/names.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/attached.h"
#include "core/maps/canvas.h"

namespace clothbake {
namespace {

// As shares of the garment's length.
constexpr float kSwing = 0.7F;
constexpr float kSwingWithoutSpheres = 0.25F;
constexpr float kSink = 0.1F;

/// `list` split at its commas, unless the mesh has a material of that very name.
std::vector<std::string> split_materials(const Mesh& mesh, const std::string& list) {
  if (std::ranges::find(mesh.primitives, list, &Primitive::material) != mesh.primitives.end()) {
    return {list};
  }
  return split_list(list);
}

/// Whether the normals point towards the character, which would put the spheres outside the cloth.
bool faces_the_body(const Canvas& canvas, const Vec3& axis) {
  const Shape& shape = canvas.shape;
  float outward = 0.0F;
  float total = 0.0F;
  for (const Triangle& triangle : triangles_where(canvas, true)) {
    const Vec3 face = area_vector(shape.positions, triangle);
    const Vec3 authored = shape.normals.empty() ? Vec3(0) : shape.normals[triangle[0]];
    const Vec3 normal = authored == Vec3(0) ? face : authored * glm::length(face);
    const Vec3 arm = shape.positions[triangle[0]] - axis;
    outward += glm::dot(normal, unit_or({arm.x, 0, arm.z}, Vec3(0)));
    total += glm::length(face);
  }
  return outward < -0.25F * total;
}

Fitting fit(const Canvas& canvas, Warnings& warnings) {
  require_triangles(canvas);
  const Surface& surface = canvas.surface;
  const Vec3 axis = body_axis(canvas);
  Fitting fitting;
  fitting.mesh = name_of(canvas);
  fitting.length =
      furthest(surface_distances(surface, attached_points(surface, sewn_points(canvas), axis)));
  if (faces_the_body(canvas, axis)) {
    warnings.add(
        "the normals of {} face the body, so it gets no collision spheres and less room to swing; "
        "flip them for livelier cloth",
        in_quotes(fitting.mesh));
    fitting.max_distance = kSwingWithoutSpheres * fitting.length;
    return fitting;
  }
  fitting.max_distance = kSwing * fitting.length;
  fitting.sphere_radius = std::max(fitting.length, 1.1F * std::ranges::max(longest_edges(surface)));
  fitting.sphere_distance = kSink * fitting.length;
  return fitting;
}

}  // namespace

std::vector<Fitting> fit_garments(const Scene& scene, const std::string& name,
                                  double metres_per_unit, Warnings& warnings) {
  const std::vector<std::string> names = node_names(scene, scene.mesh_nodes);
  const auto is_node = [&](const std::string& text) {
    return std::ranges::any_of(names, [&](const std::string& each) { return matches(text, each); });
  };
  // Materials have colons in their names too, so the last one after a known node counts.
  std::size_t colon = is_node(name) ? std::string::npos : name.rfind(':');
  for (std::size_t at = colon; at != std::string::npos && at > 0; at = name.rfind(':', at - 1)) {
    if (!is_node(name.substr(0, at))) continue;
    colon = at;
    break;
  }

  std::vector<Fitting> fittings;
  for (const Index node : find_mesh_nodes(scene, std::array{name.substr(0, colon)})) {
    if (!fittings.empty() && fittings.back().mesh == scene.nodes[node].name) continue;
    std::vector<std::string> materials;
    if (colon != std::string::npos) {
      materials = split_materials(mesh_of(scene, node), name.substr(colon + 1));
    }
    fittings.push_back(fit(make_canvas(scene, node, materials, metres_per_unit), warnings));
    fittings.back().materials = materials;
  }
  return fittings;
}

}  // namespace clothbake
