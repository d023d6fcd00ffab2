#pragma once

#include "core/cloth/fabric.h"
#include "core/cloth/obstacles.h"

namespace clothbake {

/// A probe and the capsule, or else the flat piece of an obstacle, that it may touch.
struct Contact {
  const Probe* probe;
  Index capsule = kNoIndex;
  Vec3 normal{0};
  float height = 0.0F;     ///< Of the piece along its normal, at the start of the step.
  Vec3 motion{0};          ///< Of the obstacle there, over the step.
  float clearance = 0.0F;  ///< The least distance that is allowed, which may be negative.
  float friction = 0.0F;
};

/// The shells that come near `cloth` in this step, prepared.
std::vector<const Shell*> shells_near(const Bounds& cloth, Obstacles& obstacles);

/// The obstacles that are near some points, and how one of those stands to them.
class Vicinity {
 public:
  /// `region` holds the points' paths through the step, and `fields` the capsules at its start.
  Vicinity(const Obstacles& obstacles, std::span<const Shell* const> shells,
           std::span<const CapsuleField> fields, const Bounds& region);

  [[nodiscard]] bool is_empty() const {
    return capsules_.empty() && shells_.empty() && obstacles_.planes.empty();
  }

  /// How far the point is within the obstacles' thickness; 0 if it is clear.
  [[nodiscard]] float depth(const Vec3& point) const;

  /// A place near the point that is at most `depth` within half of the obstacles' thickness.
  [[nodiscard]] Vec3 way_out(const Vec3& point, float depth) const;

  /// Lists what the probe at `point` may touch as it moves by `motion`, if it may be `depth`
  /// inside.
  void add_contacts(const Probe& probe, const Vec3& point, const Vec3& motion, float depth,
                    std::vector<Contact>& contacts) const;

 private:
  /// Calls `visit(gap, motion, touch, capsule)` for each obstacle; for a mesh, only if it can come
  /// within `reach` of the point.
  template <class Visit>
  void around(const Vec3& point, float reach, const Visit& visit) const;

  const Obstacles& obstacles_;
  std::span<const CapsuleField> fields_;
  std::vector<Index> capsules_;
  std::vector<const Shell*> shells_;
};

}  // namespace clothbake
