#include "core/collision/obstacles.h"

#include "core/geometry/adjacency.h"

namespace clothbake {

MeshCollider::MeshCollider(const Surface& rest, Sides sides,
                           const ContactMaterial& contact_material)
    : triangles_(rest.triangles),
      is_rim_(rest.points.size(), false),
      sides_(sides),
      contact_material_(contact_material),
      tree_(rest.points, rest.triangles) {
  for (const Edge& edge : find_edges(rest)) {
    if (edge.right == kNoIndex) is_rim_[edge.a] = is_rim_[edge.b] = true;
  }
}

void MeshCollider::move_to(std::vector<Vec3> points, bool is_continued) {
  before_ = is_continued ? std::move(after_) : points;
  after_ = std::move(points);
}

bool MeshCollider::prepare(const Bounds& region) {
  swept_ = bounds_of(before_);
  include(swept_, bounds_of(after_));
  if (!overlap(grown(swept_, contact_material_.thickness), region)) return false;
  longest_motion_ = 0.0F;
  for (std::size_t i = 0; i < before_.size(); ++i) {
    longest_motion_ = std::max(longest_motion_, glm::distance(before_[i], after_[i]));
  }
  tree_.refit(before_);
  // Face normals are weighted by corner angle (1 - its cosine). Weighted by area, a vertex's normal
  // would lean towards its largest face.
  normals_.assign(before_.size(), Vec3(0));
  for (const Triangle& triangle : triangles_) {
    const Vec3 face = unit_or(area_vector(before_, triangle), Vec3(0));
    for (std::size_t i = 0; i < 3; ++i) {
      const auto way_to = [&](std::size_t other) {
        return unit_or(before_[triangle[other % 3]] - before_[triangle[i]], Vec3(0));
      };
      normals_[triangle[i]] += face * (1 - glm::dot(way_to(i + 1), way_to(i + 2)));
    }
  }
  for (Vec3& normal : normals_) normal = unit_or(normal, Vec3(0));
  return true;
}

std::optional<MeshCollider::Meeting> MeshCollider::meet(const Vec3& point, float reach) const {
  const std::optional<SurfacePoint> place = nearest_within(tree_, before_, point, reach);
  if (!place) return std::nullopt;
  const Vec3 nearest = value_at(*place, before_);
  const Vec3 face = unit_or(area_vector(before_, place->corners), Vec3(0, 1, 0));
  const bool is_on_face = std::min({place->weights.x, place->weights.y, place->weights.z}) > 0;
  const Vec3 front = is_on_face ? face : value_at(*place, normals_);
  const Vec3 way = place->distance > 1e-6F ? (point - nearest) / place->distance : face;
  Meeting meeting{{place->distance, way}, value_at(*place, after_) - nearest};
  if (sides_ == Sides::kBoth || glm::dot(way, front) >= 0) return meeting;

  bool is_at_rim = !is_on_face;
  for (int i = 0; i < 3; ++i) {
    is_at_rim = is_at_rim &&
                (place->weights[i] == 0 || is_rim_[place->corners[static_cast<std::size_t>(i)]]);
  }
  if (is_at_rim && glm::dot(way, face) > -0.95F) return std::nullopt;
  meeting.gap = {-place->distance, -way};
  return meeting;
}

}  // namespace clothbake
