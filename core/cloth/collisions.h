#pragma once

#include "core/cloth/slots.h"
#include "core/cloth/vicinity.h"

namespace clothbake {

/// Keeps a fabric's probes out of obstacles. Those that may touch one are found once a step, and
/// are corrected once a round.
///
/// A probe may be some way inside: as deep as it started, less what it has since been eased out;
/// and near a pin that is inside, nearly as deep as the pin.
class Collisions {
 public:
  explicit Collisions(const Fabric& fabric);

  /// Has the next step take the cloth as it finds it, and ease it out of what it is in.
  void start_afresh() { is_fresh_ = true; }

  /// Looks ahead through a step of `seconds` and `rounds`. `reach` turns velocities into motions.
  void find(Obstacles& obstacles, const Particles& all, float seconds, std::size_t rounds,
            float reach);

  /// Corrects the probes whose first slot is in this band, at the end of a round.
  void solve(std::size_t band, std::size_t round, const Particles& all);

  /// Stops the obstacles where the step ended, and moves the particles that the springs have
  /// pulled into them back out. This is for a copy that is to be written.
  void settle(Obstacles& obstacles, std::span<ParticleBlock> positions) const;

  /// For each slot, how far `points` has it inside the obstacles once they are stopped, beyond the
  /// depth that a buried pin excuses.
  [[nodiscard]] std::vector<float> penetrations(Obstacles& obstacles,
                                                std::span<const Vec3> points) const;

 private:
  /// Calls `visit(vicinity, probe, depth)` for each free particle that is near a stopped obstacle.
  template <class PointAt, class Visit>
  void for_each_particle(Obstacles& obstacles, const PointAt& point_at, const Visit& visit) const;
  [[nodiscard]] float depth_by_pin(const Probe& probe) const;
  void find_in_block(std::size_t block, const Vicinity& vicinity, float seconds);

  const Fabric* fabric_;
  bool is_fresh_ = true;
  std::vector<std::vector<ProbeBlock>> probes_;  ///< For each block of slots.
  std::vector<Vec3> points_;  ///< For each slot, at the start of the step, as is the next.
  std::vector<Vec3> motions_;
  std::vector<std::vector<float>> start_depths_;  ///< For each probe of each block, in metres.
  std::vector<Index> pins_;                       ///< Those that some probe is nearest to.
  std::vector<float> pin_depths_;                 ///< For each slot.
  std::vector<std::vector<Contact>> found_;       ///< For each block.
  std::vector<std::vector<Contact>> contacts_;    ///< For each band.
  std::size_t rounds_ = 0;                        ///< In the last step; 0 if there was none.
  float fastest_parting_ = 0.0F;                  ///< Metres a round.
  std::vector<CapsuleField> fields_;  ///< Each capsule at the start, and then after each round.
  std::size_t capsule_count_ = 0;
};

}  // namespace clothbake
