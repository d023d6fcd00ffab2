#include "core/bake/ride.h"

#include "core/base/processor.h"
#include "core/cloth/kernels.h"

namespace clothbake {
namespace {

constexpr std::size_t kRidersPerThread = 2000;

/// The surface at a seat: Boubekeur and Alexa, "Phong tessellation", 2008.
struct Saddle {
  Vec3 point;
  Vec3 normal;
  Vec3 side;  ///< Across the normal, and fixed to the triangle.
};

Saddle saddle_at(const SurfacePoint& seat, const Drape& drape) {
  const Vec3 flat = value_at(seat, drape.points);
  Saddle saddle{flat, unit_or(value_at(seat, drape.normals), {0, 1, 0}), {}};
  for (int i = 0; i < 3; ++i) {
    const Index corner = seat.corners[static_cast<std::size_t>(i)];
    const Vec3& normal = drape.normals[corner];
    saddle.point -= normal * (seat.weights[i] * glm::dot(flat - drape.points[corner], normal) / 2);
  }
  const Vec3 edge = drape.points[seat.corners[1]] - drape.points[seat.corners[0]];
  saddle.side = unit_or(glm::cross(saddle.normal, edge), any_tangent(saddle.normal));
  return saddle;
}

Turn axes_of(const Saddle& saddle) {
  return {saddle.normal, saddle.side, glm::cross(saddle.normal, saddle.side)};
}

}  // namespace

Ride::Ride(const Scene& scene, Index node, const Sheet& drawn, const Sheet& lining,
           std::span<const Triangle> triangles)
    : skinner_(scene, node, drawn.mesh),
      seats_(nearest_points(lining.surface.points, triangles, drawn.surface.points)),
      limits_(to_limit_blocks(drawn.limits)) {
  for (const Limits& limits : drawn.limits) is_pinned_.push_back(is_pinned(limits));
}

std::vector<Vec3> Ride::offsets(const Shape& skin, const Drape& before, const Drape& after) const {
  std::vector<Vec3> result(seats_.size(), Vec3(0));
#pragma omp parallel for if (threads_for(seats_.size(), kRidersPerThread) > 1)
  for (std::size_t i = 0; i < seats_.size(); ++i) {
    if (is_pinned_[i]) continue;
    const Saddle from = saddle_at(seats_[i], before);
    const Saddle to = saddle_at(seats_[i], after);
    const Vec3 arm = (skin.positions[i] - from.point) * axes_of(from);
    result[i] = to.point - from.point + (axes_of(to) - axes_of(from)) * arm;
  }
  confine_offsets(limits_, skin.normals, result);
  return result;
}

}  // namespace clothbake
