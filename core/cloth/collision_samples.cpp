#include "core/cloth/collision_samples.h"

#include <algorithm>

#include "core/geometry/adjacency.h"
#include "core/geometry/nearest.h"

namespace clothbake {
namespace {

/// Metres. Between collision samples this far apart, a straight edge dips 4 mm into a slender arm.
constexpr float kSampleSpacing = 0.04F;
constexpr int kMostSamplesAcross = 8;

int parts_of(float length) {
  return static_cast<int>(
      std::clamp<float>(std::ceil(length / kSampleSpacing), 1, kMostSamplesAcross));
}

}  // namespace

std::vector<std::vector<CollisionSample>> make_collision_samples(const Fabric& fabric,
                                                                 const SurfaceDistances& to_pins) {
  const std::vector<Vec3>& points = fabric.rest.points;
  const std::vector<Index>& point_at = fabric.partition.point_at;
  std::vector<std::vector<CollisionSample>> collision_samples(fabric.limits.size());
  const auto add = [&](const Triangle& slots, const Vec3& weights) {
    // Skip samples that have a pinned corner: if the pin is inside the body, the sample could get
    // out only by flinging the free corners.
    if (std::ranges::any_of(slots, [&](Index slot) { return fabric.inverse_masses[slot] == 0; })) {
      return;
    }
    CollisionSample& sample =
        collision_samples[slots[0] / kBlockSize].emplace_back(CollisionSample{slots, weights});
    const Triangle corners{point_at[slots[0]], point_at[slots[1]], point_at[slots[2]]};
    const Index pin = to_pins.source[heaviest_corner({corners, weights})];
    if (pin == kNoIndex) return;
    sample.pin = fabric.partition.slot_of[pin];
    sample.pin_distance = value_at({corners, weights}, to_pins.distance);
  };

  for (const Edge& edge : find_edges(fabric.rest)) {
    const int parts = parts_of(glm::distance(points[edge.a], points[edge.b]));
    for (int i = 1; i < parts; ++i) {
      add({edge.a, edge.b, edge.b}, Vec3(i, parts - i, 0) / static_cast<float>(parts));
    }
  }
  for (const Triangle& triangle : fabric.rest.triangles) {
    const int parts = parts_of(std::sqrt(2.5F * area(points, triangle)));
    for (int i = 1; i < parts; ++i) {
      for (int j = 1; i + j < parts; ++j) {
        add(triangle, Vec3(i, j, parts - i - j) / static_cast<float>(parts));
      }
    }
  }
  // The particles come last, because they are what is drawn and the last correction holds best.
  for (Index slot = 0; slot < points.size(); ++slot) add({slot, slot, slot}, {1, 0, 0});
  return collision_samples;
}

}  // namespace clothbake
