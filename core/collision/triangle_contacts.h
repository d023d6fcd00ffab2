// Keeps the triangles of cloths apart from those of colliders, of other cloths and of their own,
// with thickness and friction. It sees positions and masses, and nothing of the solver's layout.
#pragma once

#include "core/collision/untangling.h"

namespace clothbake {

/// Holds the pairs of one kind and one rank that may touch.
struct PairList {
  /// It is 0 between cloths. With a collider, it is higher the nearer the two were modelled.
  std::size_t rank = 0;
  std::vector<FeaturePair> pairs;
  /// For each pair, the sum of its points' travels beyond which it must be measured again.
  std::vector<float> allowed_travels;
  /// The pairs that were found near in this part of the step. One may stand here several times.
  std::vector<NearPair> near;
  std::size_t measured = 0;  ///< The pairs from here on have not been measured in this part.
};

/// Solves the contacts of one step. The caller moves the cloths' points in `positions` through the
/// step in several parts, and calls `solve` and `accept` after each.
///
/// Contacts are looked for along the paths that the points are expected to take, and again wherever
/// a point strays from its path. So nothing tunnels, however suddenly it is kicked.
class TriangleContacts {
 public:
  /// Starts a step of `seconds` from where the scene's points are.
  TriangleContacts(ContactScene scene, float seconds);

  /// Adds the finished step to the history of the cloth at index `body`.
  void add_to(std::size_t body, TangleHistory& history) const;

  [[nodiscard]] std::span<Vec3> positions(std::size_t body) {
    const ContactBody& own = scene_.bodies[body];
    return std::span(scene_.now).subspan(own.first_point, own.inverse_masses.size());
  }

  /// Moves the colliders to `progress` (0 to 1) through the step, and corrects the positions.
  void solve(float progress);

  /// Takes the positions as final for this part of the step. The caller may have changed them since
  /// `solve`, and a pair that then lies crossed is left to the recovery.
  void accept();

  /// Returns a number that grows about as the time that the step has taken on one thread.
  [[nodiscard]] double work() const { return static_cast<double>(work_); }

 private:
  static constexpr std::size_t kRanks = 4;

  /// Returns the crossings at the start of the step, where the cloths' histories say to look.
  std::vector<Crossing> look_for_crossings();
  /// Expects the points that have strayed to go on as they last moved, and marks them.
  /// Returns whether there were any.
  bool find_strays(float progress);
  /// Replaces the contacts that have a stray point. The boxes must have been refitted.
  void refresh_contacts();
  /// Measures the pairs that are new or whose points have travelled far enough, and corrects them.
  /// Only a hard pass takes the latter. Returns whether any had to move.
  bool correct_all(PairList& list, bool is_hard);
  /// Returns whether pushing along the normal would hold a crossing in place.
  [[nodiscard]] bool holds_crossing(const FeaturePair& pair, const NearPair& near) const;
  /// Pushes the features apart, and returns whether they had to move. A hard correction keeps only
  /// a small part of their gap, and has no friction.
  bool correct(const PairList& list, const NearPair& near, bool is_hard);
  /// Corrects the pairs until none is nearly closed, or for a few passes at most.
  void keep_apart(float progress);
  /// Lifts the points that corrections have pushed into a plane.
  void keep_off_planes(float progress);
  /// Leaves the pairs that lie crossed to the recovery.
  void give_up_crossed(PairList& list);
  void calm_tangles();
  void recover(const Recovery& recovery);
  [[nodiscard]] float travel_of(const FeaturePair& pair) const;

  ContactScene scene_;
  Tangles tangles_;
  float step_seconds_;
  float progress_ = 0.0F;        ///< How much of the step had passed at the last `solve`.
  float boxes_progress_ = 0.0F;  ///< How much had passed where the boxes start.
  float seconds_ = 0.0F;         ///< The length of the part that is being solved.
  std::vector<Vec3> motions_;    ///< Each point's expected motion over the whole step.
  /// The lists by rank, which is the order of solving. So pinched cloth goes with the part of the
  /// body that it was modelled on.
  std::array<PairList, 2 * kRanks> lists_;
  /// For each point, the metres that corrections have moved it in this part of the step.
  std::vector<float> travels_;
  /// Holds the work on one run of a list's pairs, which one thread does.
  struct alignas(64) Run {
    std::vector<Index> chosen;
    std::vector<NearPair> near;
  };
  std::vector<Run> runs_;
  std::size_t work_ = 0;
};

}  // namespace clothbake
