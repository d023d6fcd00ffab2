// Keeps the triangles of cloths apart from those of colliders, of other cloths and of their own,
// with thickness and friction. It sees positions and masses, and nothing of the solver's layout.
#pragma once

#include "core/collision/untangling.h"

namespace clothbake {

/// Holds a pair of features that may touch, and how it lay when it was last measured.
struct TriangleContact {
  FeaturePair pair;
  /// It is 0 between cloths. With a collider, it is higher the nearer the two were modelled.
  std::uint8_t rank = 0;
  Vec4 weights{0};  ///< As in `Proximity`, but within the features.
  Vec3 offset{0};   ///< From the second feature to the first.
  /// The pair is measured again once its offset has changed by the root of this, in metres. It is
  /// negative until the pair is first measured.
  float squared_leeway = -1.0F;
  Vec3 normal{0};    ///< The way to push the first feature; 0 if the pair cannot touch yet.
  float gap = 0.0F;  ///< The distance to keep, in metres.
  float friction = 0.0F;
  float per_mobility = 0.0F;  ///< The impulse that moves the features apart by a metre.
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

 private:
  /// Returns the crossings at the start of the step, where the cloths' histories say to look.
  std::vector<Crossing> look_for_crossings();
  /// Expects the points that have strayed to go on as they last moved, and marks them.
  /// Returns whether there were any.
  bool find_strays(float progress);
  /// Replaces the contacts that have a stray point. The boxes must have been refitted.
  void refresh_contacts();
  /// Sets the contact's weights, normal and gap from the present positions.
  void measure(TriangleContact& contact) const;
  /// Returns whether pushing along the contact's normal would hold a crossing in place.
  [[nodiscard]] bool holds_crossing(const TriangleContact& contact) const;
  /// Pushes the features apart, and returns whether they had to move. A hard correction keeps only
  /// a small part of their gap, and has no friction.
  bool correct(TriangleContact& contact, bool is_hard);
  /// Corrects the contacts until none is nearly closed, or for a few passes at most.
  void keep_apart(float progress);
  /// Lifts the points that the last pass has pushed into a plane.
  void keep_off_planes(float progress);
  void calm_tangles();
  void recover(const Recovery& recovery);
  [[nodiscard]] bool meets_collider(const FeaturePair& pair) const;

  ContactScene scene_;
  Tangles tangles_;
  float step_seconds_;
  float progress_ = 0.0F;        ///< How much of the step had passed at the last `solve`.
  float boxes_progress_ = 0.0F;  ///< How much had passed where the boxes start.
  float seconds_ = 0.0F;         ///< The length of the part that is being solved.
  std::vector<Vec3> motions_;    ///< Each point's expected motion over the whole step.
  /// The contacts by their rank, which is the order of solving. So pinched cloth goes with the part
  /// of the body that it was modelled on.
  std::array<std::vector<TriangleContact>, 4> contacts_;
  std::vector<std::uint8_t> moved_in_;  ///< For each point, the last pass that moved it.
  std::uint8_t pass_ = 0;
};

}  // namespace clothbake
