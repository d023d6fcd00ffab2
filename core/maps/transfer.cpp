#include "core/maps/transfer.h"

#include <algorithm>

#include "core/base/names.h"
#include "core/base/statistics.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

// As shares of a mesh's size.
constexpr float kSamePlace = 1e-4F;
constexpr float kFarApart = 0.1F;

/// A corner with less weight than this is left out, so that what was 0 stays exactly 0.
constexpr float kLeastWeight = 1e-4F;

std::vector<Index> nodes_named(const Scene& scene, std::span<const Index> nodes,
                               const std::string& name) {
  std::vector<Index> named;
  std::ranges::copy_if(nodes, std::back_inserter(named),
                       [&](Index node) { return scene.nodes[node].name == name; });
  return named;
}

/// Returns whether equal indices mean the same vertex in both meshes. Equal triangle lists show
/// that only if triangles share vertices, since all triangle soups look alike.
bool numbered_alike(const Mesh& a, const Mesh& b, std::span<const Vec3> at_a,
                    std::span<const Vec3> at_b, float size) {
  const auto is_near = [&](const Vec3& p, const Vec3& q) {
    return glm::distance(p, q) <= kSamePlace * size;
  };
  return std::ranges::equal(at_a, at_b, is_near) ||
         (at_a.size() == at_b.size() && a.triangles == b.triangles &&
          at_a.size() < 2 * a.triangles.size());
}

}  // namespace

std::optional<Index> counterpart(const MeshRef& here, const Scene& other,
                                 std::span<const Index> candidates) {
  const Scene& scene = *here.scene;
  std::vector<Index> order = levels_of(scene, here.node);
  order.insert(order.begin(), here.node);
  if (&other == &scene) {
    const auto found = std::ranges::find_first_of(order, candidates);
    return found == order.end() ? std::nullopt : std::optional(*found);
  }
  for (const Index node : order) {
    const std::string& name = scene.nodes[node].name;
    const std::vector<Index> ours = nodes_named(scene, scene.mesh_nodes, name);
    const std::vector<Index> theirs = nodes_named(other, candidates, name);
    const auto turn = static_cast<std::size_t>(std::ranges::find(ours, node) - ours.begin());
    if (!theirs.empty()) return theirs[std::min(turn, theirs.size() - 1)];
  }
  const std::string base = split_level_name(scene.nodes[here.node].name).base;
  for (const Index node : finest_levels(other, candidates)) {
    if (split_level_name(other.nodes[node].name).base == base) return node;
  }
  return std::nullopt;
}

std::vector<SurfacePoint> correspond(const MeshRef& from, const MeshRef& to, Warnings& warnings) {
  const Mesh& source = mesh_of(*from.scene, from.node);
  const std::vector<Vec3> points = bind_shape(*from.scene, from.node).positions;
  const std::vector<Vec3> queries = bind_shape(*to.scene, to.node).positions;
  const float size = diagonal(bounds_of(queries));
  std::vector<SurfacePoint> places;
  if (numbered_alike(source, mesh_of(*to.scene, to.node), points, queries, size)) {
    for (Index vertex = 0; vertex < queries.size(); ++vertex) {
      places.push_back({{vertex, vertex, vertex}});
    }
    return places;
  }

  std::vector<Triangle> triangles = source.triangles;
  for (Index vertex = 0; source.triangles.empty() && vertex < points.size(); ++vertex) {
    triangles.push_back({vertex, vertex, vertex});
  }
  places = nearest_points(points, triangles, queries);
  std::vector<float> distances;
  for (SurfacePoint& place : places) {
    place.weights *= Vec3(glm::greaterThan(place.weights, Vec3(kLeastWeight)));
    place.weights /= place.weights.x + place.weights.y + place.weights.z;
    distances.push_back(place.distance);
  }
  if (const float gap = quantile(distances, 0.9); gap > kFarApart * size) {
    warnings.add(
        "mesh {} takes values from {}, which lies {:.0f} % of its size away; check that both have "
        "one scale and bind pose",
        in_quotes(to.scene->nodes[to.node].name), in_quotes(from.scene->nodes[from.node].name),
        100 * gap / size);
  }
  return places;
}

WeightMap transfer(std::span<const float> values, std::span<const SurfacePoint> places) {
  WeightMap result;
  result.reserve(places.size());
  for (const SurfacePoint& place : places) {
    double sum = 0.0;
    double total = 0.0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const double weight = place.weights[static_cast<int>(corner)];
      if (weight > 0) sum += weight * values[place.corners[corner]];
      total += weight;
    }
    result.push_back(static_cast<float>(sum / total));
  }
  return result;
}

}  // namespace clothbake
