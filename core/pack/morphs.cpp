#include "core/pack/morphs.h"

namespace clothbake {

void round_offsets(std::span<const Segment> segments, Target& target) {
  for (const Segment& segment : segments) {
    const float step = is_direction(segment) ? target.steps.direction : target.steps.position;
    if (step == 0) continue;
    for (Vec3& offset : part_of(target.offsets, segment)) {
      const Vec3 steps = offset / step;
      offset = Vec3(std::rint(steps.x), std::rint(steps.y), std::rint(steps.z)) * step;
    }
  }
}

}  // namespace clothbake
