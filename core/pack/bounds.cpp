#include "core/pack/bounds.h"

#include <glm/vector_relational.hpp>

namespace clothbake {

void widen_bounds(const FrameSequence& sequence, float tolerance, Morphs& morphs) {
  Target spare{Row(morphs.base.size(), Vec3(0)), {morphs.unit, 0.0F}};
  for (const Segment& segment : sequence.segments) {
    if (is_direction(segment)) continue;
    const Bounds base = bounds_of(part_of(morphs.base, segment));
    Bounds reached;
    for (const WeightKey& key : morphs.keys) {
      include(reached, bounds_of(part_of(sequence.rows[key.frame], segment)));
    }
    Vec3 longest(0);
    for (const Target& target : morphs.targets) {
      const Bounds offsets = bounds_of(part_of(target.offsets, segment));
      longest = glm::max(longest, glm::max(offsets.max, -offsets.min));
    }
    const Vec3 needed = glm::max(reached.max - base.max, base.min - reached.min) + tolerance;
    if (longest != Vec3(0) && glm::any(glm::lessThan(longest, needed))) {
      spare.offsets[segment.first] = needed + morphs.unit;
    }
  }
  round_offsets(sequence.segments, spare);
  if (!is_zero(spare.offsets)) morphs.targets.push_back(std::move(spare));
}

}  // namespace clothbake
