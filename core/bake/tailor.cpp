#include "core/bake/tailor.h"

#include <algorithm>

#include "core/bake/cut.h"
#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/attached.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

// As shares of the garment's length.
constexpr float kSwing = 0.7F;
constexpr float kShortSwing = 0.3F;
constexpr float kDeepestSink = 0.1F;

constexpr float kShareOfRoom = 0.5F;  ///< The rest is left for the body's own movement.
constexpr float kSnugStrain = 0.5F;
constexpr double kSnugStiffness = 0.3;
constexpr double kStiffestBending = 0.6;

/// `list` split at its commas, unless the mesh has a material of that very name.
std::vector<std::string> split_materials(const Mesh& mesh, const std::string& list) {
  if (std::ranges::find(mesh.primitives, list, &Primitive::material) != mesh.primitives.end()) {
    return {list};
  }
  return split_list(list);
}

Fitting fit(const Canvas& canvas, Warnings& warnings) {
  require_triangles(canvas);
  const Surface& surface = canvas.surface;
  const Vec3 axis = body_axis(canvas);
  const SurfaceDistances from_fastening =
      surface_distances(surface, attached_points(surface, sewn_points(canvas), axis));
  Fitting fitting{.mesh = name_of(canvas), .length = furthest(from_fastening)};

  // Cloth that would fold within a cell can only crumple on the mesh.
  std::vector<float> edges = longest_edges(surface);
  std::erase(edges, 0.0F);
  fitting.fabric.bending_stiffness =
      std::clamp(bending_stiffness_for(quantile(edges, 0.5) / 2, fitting.fabric.density),
                 fitting.fabric.bending_stiffness, kStiffestBending);

  // A stride is wider than a snug skirt, which has to give or would ride up and bunch.
  const bool is_snug = strain_from_skinning(canvas, from_fastening.distance) > kSnugStrain;
  if (is_snug) fitting.fabric.stretching_stiffness = kSnugStiffness;

  const bool is_inside_out = faces_the_body(canvas, axis);
  fitting.max_distance = (is_snug || is_inside_out ? kShortSwing : kSwing) * fitting.length;
  if (is_inside_out) {
    warnings.add(
        "the normals of {} face the body, so it gets no collision spheres and less room to swing; "
        "flip them for livelier cloth",
        in_quotes(fitting.mesh));
    return fitting;
  }
  const float sink =
      std::min(kShareOfRoom * room_beneath(canvas, from_fastening.distance), kDeepestSink);
  fitting.sphere_radius = std::max(fitting.length, 1.1F * quantile(edges, 1.0));
  fitting.sphere_distance = std::round(sink * 1000) / 1000 * fitting.length;
  return fitting;
}

}  // namespace

std::vector<Fitting> fit_garments(const Scene& scene, const std::string& name,
                                  double metres_per_unit, Warnings& warnings) {
  const std::vector<std::string> names = node_names(scene, scene.mesh_nodes);
  const auto is_node = [&](const std::string& text) {
    return std::ranges::any_of(names, [&](const std::string& each) {
      return matches(text, each) || text == group_name(each);
    });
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
