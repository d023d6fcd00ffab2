#include "core/bake/layering.h"

#include "core/geometry/nearest.h"
#include "core/geometry/winding.h"

namespace clothbake {
namespace {

constexpr std::size_t kLayeringSamples = 500;
constexpr float kTouching = 0.01F;  ///< Metres.

/// The sum of `measure(point, seat)` over a sample of the points of `from` and their nearest places
/// on `to`, in which the nearest count the most.
template <class Measure>
float sum_where_near(const Surface& from, const Surface& to, const Measure& measure) {
  std::vector<Vec3> sample;
  for (std::size_t i = 0; i < from.points.size(); i += from.points.size() / kLayeringSamples + 1) {
    sample.push_back(from.points[i]);
  }
  const std::vector<SurfacePoint> seats = nearest_points(to.points, to.triangles, sample);
  float sum = 0.0F;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    const float distance = seats[i].distance + kTouching;
    sum += measure(sample[i], seats[i]) / (distance * distance * distance * distance);
  }
  return sum / static_cast<float>(seats.size());
}

}  // namespace

bool is_worn_over(const Surface& a, const Surface& b, const Vec3& axis) {
  const auto radius = [&](const Vec3& point) {
    return glm::length((point - axis) * Vec3(1, 0, 1));
  };
  const auto further_out = [&](const Surface& from, const Surface& to) {
    return sum_where_near(from, to, [&](const Vec3& point, const SurfacePoint& seat) {
      return radius(point) - radius(value_at(seat, to.points));
    });
  };
  return further_out(a, b) > further_out(b, a);
}

Surface facing(Surface inner, const Surface& outer) {
  const float in_front =
      sum_where_near(outer, inner, [&](const Vec3& point, const SurfacePoint& seat) {
        return glm::dot(point - value_at(seat, inner.points),
                        unit_or(area_vector(inner.points, seat.corners), Vec3(0)));
      });
  if (in_front < 0) turn_over(inner.triangles);
  return inner;
}

}  // namespace clothbake
