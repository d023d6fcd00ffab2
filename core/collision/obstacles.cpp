#include "core/collision/obstacles.h"

namespace clothbake {

MeshCollider::MeshCollider(const Surface& rest, Sides sides,
                           const ContactMaterial& contact_material)
    : mesh_(std::make_shared<ContactMesh>(make_contact_mesh(rest))),
      is_rim_(rest.points.size(), false),
      sides_(sides),
      contact_material_(contact_material),
      tree_(rest.points, rest.triangles) {
  if (sides != Sides::kBoth) relations_.is_one_sided.resize(rest.points.size(), true);
  for (const Edge& edge : mesh_->edges) {
    if (edge.right == kNoIndex) is_rim_[edge.a] = is_rim_[edge.b] = true;
  }
}

void MeshCollider::move_to(std::vector<Vec3> points, bool is_continued) {
  before_ = is_continued && after_.size() == points.size() ? std::move(after_) : points;
  after_ = std::move(points);
  swept_ = bounds_of(before_);
  include(swept_, bounds_of(after_));
}

bool MeshCollider::prepare(const Bounds& region) {
  if (!overlap(grown(swept_, contact_material_.thickness), region)) return false;
  longest_motion_ = 0.0F;
  for (std::size_t i = 0; i < before_.size(); ++i) {
    longest_motion_ = std::max(longest_motion_, glm::distance(before_[i], after_[i]));
  }
  tree_.refit(before_);
  // Face normals are weighted by corner angle (1 - its cosine). Weighted by area, a vertex's normal
  // would lean towards its largest face.
  normals_.assign(before_.size(), Vec3(0));
  for (const Triangle& triangle : mesh_->rest.triangles) {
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
  const Vec3 front = (is_on_face ? face : value_at(*place, normals_)) * facing_;
  const Vec3 way = place->distance > 1e-6F ? (point - nearest) / place->distance : face;
  Meeting meeting{{place->distance, way}, value_at(*place, after_) - nearest};
  const bool has_front = sides_ != Sides::kBoth && relations_.is_one_sided[heaviest_corner(*place)];
  if (!has_front || glm::dot(way, front) >= 0) return meeting;

  bool is_at_rim = !is_on_face;
  for (int i = 0; i < 3; ++i) {
    is_at_rim = is_at_rim &&
                (place->weights[i] == 0 || is_rim_[place->corners[static_cast<std::size_t>(i)]]);
  }
  if (is_at_rim && glm::dot(way, face) * facing_ > -0.95F) return std::nullopt;
  meeting.gap = {-place->distance, -way};
  return meeting;
}

void skip_jumps(float furthest, Obstacles& obstacles) {
  for (Moving<Capsule>& each : obstacles.capsules) {
    if (glm::distance(each.before.from, each.after.from) > furthest) each.before = each.after;
  }
  for (MeshCollider& each : obstacles.mesh_colliders) {
    if (!each.after().empty() && glm::distance(each.before()[0], each.after()[0]) > furthest) {
      each.stop();
    }
  }
}

}  // namespace clothbake
