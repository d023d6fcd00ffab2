// The contact solver's broad phase: selects the colliders near a region of the cloth, and answers
// depth and contact queries against them.
#pragma once

#include "core/collision/contact_kernel.h"

namespace clothbake {

/// Returns the mesh colliders that come near the bounds `cloth` in this step, and prepares them for
/// queries.
std::vector<const MeshCollider*> mesh_colliders_near(const Bounds& cloth, Obstacles& obstacles);

/// Does the same for the convex ones alone.
std::vector<const MeshCollider*> convex_colliders_near(const Bounds& cloth, Obstacles& obstacles);

/// Holds the colliders that are near a group of points, and answers queries about those points.
class NearbyColliders {
 public:
  /// Selects the colliders near `region`, which bounds the points' paths through the step. `fields`
  /// holds the capsules at the start of the step. It and the colliders must outlive this object.
  NearbyColliders(const Obstacles& obstacles, std::span<const MeshCollider* const> mesh_colliders,
                  std::span<const CapsuleField> fields, const Bounds& region);

  [[nodiscard]] bool is_empty() const {
    return capsules_.empty() && mesh_colliders_.empty() && obstacles_.planes.empty();
  }

  /// Returns how many metres the point is inside the colliders grown by their thickness; 0 if it is
  /// clear.
  [[nodiscard]] float depth(const Vec3& point) const;

  /// Returns how many metres the point is inside the colliders, ignoring thickness; 0 if outside.
  [[nodiscard]] float penetration(const Vec3& point) const;

  /// Returns the point pushed out until it is at most `depth` metres inside the colliders grown by
  /// `share` of their thickness. It is moved by 2 cm at most.
  [[nodiscard]] Vec3 way_out(const Vec3& point, float depth, float share) const;
  [[nodiscard]] Vec3 way_out(const Vec3& point, float depth) const {
    return way_out(point, depth, 0.5F);
  }

  /// Appends the contacts that the block's samples may make during the step.
  void add_contacts(const SampleBlock& block, std::vector<Contact>& contacts) const;

 private:
  /// Calls `visit(gap, motion, contact_material)` for each plane, and for each mesh collider that
  /// can come within `reach` of the point.
  template <class Visit>
  void around_flats(const Vec3& point, float reach, const Visit& visit) const;

  /// Calls `visit(gap, contact_material)` for each nearby capsule, each plane, and each mesh
  /// collider that can come within `reach` of the point.
  template <class Visit>
  void around(const Vec3& point, float reach, const Visit& visit) const;

  const Obstacles& obstacles_;
  std::span<const CapsuleField> fields_;
  std::vector<NearCapsule> capsules_;
  std::vector<const MeshCollider*> mesh_colliders_;
};

}  // namespace clothbake
