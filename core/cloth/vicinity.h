#pragma once

#include "core/cloth/contact_kernel.h"

namespace clothbake {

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

  /// The same for the obstacles themselves.
  [[nodiscard]] float penetration(const Vec3& point) const;

  /// A place near the point that is at most `depth` within half of the obstacles' thickness.
  [[nodiscard]] Vec3 way_out(const Vec3& point, float depth) const;

  /// Lists what the block's probes may touch in the step.
  void add_contacts(const ProbeBlock& block, std::vector<Contact>& contacts) const;

 private:
  /// Calls `visit(gap, motion, touch)` for each plane, and for each mesh that can come within
  /// `reach` of the point.
  template <class Visit>
  void around_flats(const Vec3& point, float reach, const Visit& visit) const;

  /// The same with the capsules too, and without the motion.
  template <class Visit>
  void around(const Vec3& point, float reach, const Visit& visit) const;

  const Obstacles& obstacles_;
  std::span<const CapsuleField> fields_;
  std::vector<NearCapsule> capsules_;
  std::vector<const Shell*> shells_;
};

}  // namespace clothbake
