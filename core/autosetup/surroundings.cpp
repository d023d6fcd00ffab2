#include "core/autosetup/surroundings.h"

#include <algorithm>
#include <set>

#include "core/geometry/adjacency.h"
#include "core/geometry/ray.h"

namespace clothbake {
namespace {

/// Furniture is at least this wide and this deep, as a share of the body's height.
constexpr float kNarrowestFurniture = 0.12F;

bool passes_through(const Surface& prop, const Surface& body) {
  if (!overlap(bounds_of(prop.points), bounds_of(body.points))) return false;
  const TriangleTree tree(body.points, body.triangles);
  return std::ranges::any_of(find_edges(prop), [&](const Edge& edge) {
    const Vec3 way = prop.points[edge.b] - prop.points[edge.a];
    return std::isfinite(first_hit_within({prop.points[edge.a], unit_or(way, Vec3(0))},
                                          glm::length(way), tree, body.points,
                                          [](const Triangle&) { return true; }));
  });
}

bool is_left_in_body(const Surface& scenery, std::span<const BodyPart* const> wearer) {
  Bounds whole;
  for (const BodyPart* part : wearer) include(whole, bounds_of(part->surface.points));
  const auto [low, high] = bounds_of(scenery.points);
  const bool is_narrow =
      std::min(high.x - low.x, high.z - low.z) < kNarrowestFurniture * (whole.max.y - whole.min.y);
  return is_narrow && std::ranges::any_of(wearer, [&](const BodyPart* part) {
           return passes_through(scenery, part->surface);
         });
}

}  // namespace

Surroundings find_surroundings(const Scene& scene, std::span<const BodyPart> body,
                               double metres_per_unit) {
  const std::vector<const BodyPart*> wearer = wearer_parts(scene, body);
  if (wearer.size() == body.size()) return {};
  std::set<Index> met;
  for (const BodyPart* part : wearer) met.insert(part->node);
  for (const ColliderSettings& each : fit_capsules(scene, body, metres_per_unit)) {
    met.insert(std::get<CapsuleSettings>(each.shape).ends[0].node);
  }
  Surroundings found;
  for (const BodyPart& part : body) {
    if (is_scenery(scene, part.node) && !is_left_in_body(part.surface, wearer)) {
      found.has_scenery = true;
    } else if (!met.contains(part.node)) {
      found.spare_props.push_back(part.node);
    }
  }
  return found;
}

}  // namespace clothbake
