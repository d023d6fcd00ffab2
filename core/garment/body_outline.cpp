#include "core/garment/body_outline.h"

#include "core/skin/palette.h"

namespace clothbake {
namespace {

/// Returns the furthest of `points` towards each face, edge and corner of a cube.
std::vector<Vec3> outermost(std::span<const Vec3> points) {
  std::vector<Vec3> found;
  for (int i = 0; i < 27; ++i) {
    const Vec3 direction(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
    const Vec3 furthest =
        std::ranges::max(points, {}, [&](const Vec3& each) { return glm::dot(each, direction); });
    if (std::ranges::count(found, furthest) == 0) found.push_back(furthest);
  }
  return found;
}

}  // namespace

BodyOutline make_body_outline(const Scene& scene, std::span<const BodyPart> body) {
  BodyOutline outline;
  for (const BodyPart* part : wearer_parts(scene, body)) {
    include(outline.bounds, bounds_of(part->surface.points));
    const Mesh& mesh = mesh_of(scene, part->node);
    const std::size_t entries = palette_nodes(scene, part->node).size();
    std::map<Index, std::vector<Vec3>> points_of_entry;
    for (const Index vertex : part->vertices) {
      std::pair<float, Index> heaviest{0.0F, 0};
      for_each_influence(mesh, entries, vertex, [&](Index entry, float weight) {
        heaviest = std::max(heaviest, {weight, entry});
      });
      points_of_entry[heaviest.second].push_back(mesh.shape.positions[vertex]);
    }
    for (const auto& [entry, points] : points_of_entry) {
      outline.parts.push_back({part->node, entry, outermost(points)});
    }
  }
  return outline;
}

double lowest_point(const Scene& scene, const BodyOutline& outline, const Pose& pose) {
  double lowest = std::numeric_limits<double>::infinity();
  for (const auto& [node, entry, points] : outline.parts) {
    const Matrix matrix = palette_entry(scene, node, pose, entry);
    for (const Vec3& point : points) lowest = std::min(lowest, transform_point(matrix, point).y);
  }
  return lowest;
}

}  // namespace clothbake
