#include "core/garment/limb_morphs.h"

namespace clothbake {

Capsule morph_change(const LimbMorphs& limb, std::size_t part, const Pose& pose, float share) {
  std::vector<Vec3> points;
  for (const auto& [node, index, moves] : limb.targets) {
    const std::vector<float>& weights = pose.morph_weights[node];
    const float weight = index < weights.size() ? weights[index] * share : 0.0F;
    if (weight == 0) continue;
    if (points.empty()) points = limb.points;
    for (std::size_t i = 0; i < points.size(); ++i) points[i] += moves[i] * weight;
  }
  if (points.empty()) return {};
  const Capsule now = enclose_along(points, limb.axes, part);
  const Capsule& was = limb.unmorphed[part];
  return {now.from - was.from, now.to - was.to, now.from_radius - was.from_radius,
          now.to_radius - was.to_radius};
}

}  // namespace clothbake
