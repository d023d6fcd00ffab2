// Solves contacts between the cloth and its capsules, planes and boxes, with friction. `Solver`
// calls it in every step; the collider shapes and queries are in core/collision.
#pragma once

#include "core/cloth/slots.h"
#include "core/collision/nearby_colliders.h"

namespace clothbake {

/// Keeps a fabric's collision samples out of colliders. Candidate contacts are found once a step,
/// and corrected once a round (`kCovers` substeps).
///
/// Some penetration is allowed. A sample that starts inside a collider is eased out over time, and
/// one near a pin that is inside a collider may be nearly as deep as the pin.
class ContactSolver {
 public:
  /// A function that selects the mesh colliders to meet, such as `convex_colliders_near`.
  using MeshChoice = std::vector<const MeshCollider*> (*)(const Bounds&, Obstacles&);

  /// Creates a solver with no contacts. `fabric` must outlive it.
  explicit ContactSolver(const Fabric& fabric, MeshChoice meshes_near = mesh_colliders_near);

  /// Sets the share of the colliders' thickness that `settle` keeps.
  void set_settled_share(float share) { settled_share_ = share; }

  /// Makes the next step accept whatever penetration it finds, and ease the cloth out from there.
  void start_afresh() { is_fresh_ = true; }

  /// Finds the contacts that may occur in a step of `seconds` that has `rounds` rounds. A
  /// particle's velocity times `reach` is its predicted motion over the step.
  void find(Obstacles& obstacles, const Particles& all, float seconds, std::size_t rounds,
            float reach);

  /// Corrects the contacts whose sample has its lowest slot in `band`. Call it at the end of each
  /// round.
  void solve(std::size_t band, std::size_t round, const Particles& all);

  /// Stops the colliders where the step ended, and pushes out the particles that the constraints
  /// have pulled into them. `positions` should be a copy for output, not the solver's own state.
  void settle(Obstacles& obstacles, std::span<ParticleBlock> positions) const;

  /// Returns, for each slot, how many metres its entry in `points` is inside the colliders, beyond
  /// the depth allowed near a pin that is inside one. Stops the colliders where the step ended.
  [[nodiscard]] std::vector<float> penetrations(Obstacles& obstacles,
                                                std::span<const Vec3> points) const;

 private:
  /// Stops the colliders, and calls `visit(nearby, sample, start_depth)` for each free particle
  /// that is near one. Before that, `with_all(nearby)` gets those that are near any.
  template <class PointAt, class WithAll, class Visit>
  void for_each_particle(Obstacles& obstacles, MeshChoice meshes_near, const PointAt& point_at,
                         const WithAll& with_all, const Visit& visit) const;
  void find_in_block(std::size_t block, const NearbyColliders& nearby, float seconds);

  const Fabric* fabric_;
  MeshChoice meshes_near_;
  float settled_share_ = 0.5F;
  bool is_fresh_ = true;
  std::vector<std::vector<SampleBlock>> sample_blocks_;  ///< The samples of each block of slots.
  std::vector<Vec3> points_;  ///< Each slot's position at the start of the step.
  /// Each slot's predicted motion over the step.
  std::vector<Vec3> motions_;
  /// For each sample of each block, the metres of its initial penetration that are still allowed.
  std::vector<std::vector<float>> start_depths_;
  std::vector<Index> pins_;  ///< The slots of the pins that are nearest to some sample.
  /// For each slot in `pins_`, its depth in the colliders, in metres.
  std::vector<float> pin_depths_;
  std::vector<std::vector<Contact>> found_;     ///< The contacts, by block of slots.
  std::vector<std::vector<Contact>> contacts_;  ///< The contacts, regrouped by band.
  std::size_t rounds_ = 0;  ///< The number of rounds in the last step; 0 before the first.
  /// The most separating speed from a correction, in metres a round.
  float fastest_parting_ = 0.0F;
  /// Every capsule at the start of the step, then after each round.
  std::vector<CapsuleField> fields_;
  std::size_t capsule_count_ = 0;
};

}  // namespace clothbake
