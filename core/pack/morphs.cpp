#include "core/pack/morphs.h"

namespace clothbake {

void round_offsets(std::span<const Segment> segments, Target& target) {
  for (const Segment& segment : segments) {
    const float step = is_direction(segment) ? target.steps.direction : target.steps.position;
    if (step == 0) continue;
    for (Vec3& offset : part_of(target.offsets, segment)) {
      offset = rounded_to_even(offset / step) * step;
    }
  }
}

}  // namespace clothbake
