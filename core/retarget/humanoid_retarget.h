// Plays one humanoid's clips on another, which keeps its own bone lengths. Each bone turns from the
// common T-pose as its counterpart does; the hips travel in proportion to the legs, and at the
// height that keeps planted feet on the ground.
#pragma once

#include "core/retarget/soles.h"

namespace clothbake {

/// For each node of the character that a clip drives, the source's node that it follows.
using BonePairs = std::map<Index, Index>;

/// Pairs the human bones. Where the limbs have the same names in both, it also pairs the other
/// namesakes, such as a tail or a twist bone.
BonePairs pair_bones(const Humanoid& source, const Humanoid& character);

class HumanoidRetargeter {
 public:
  /// Both humanoids must outlive the retargeter, and the character's bones must be animatable.
  /// `pairs` must hold its hips.
  HumanoidRetargeter(const Humanoid& source, const Humanoid& character, const BonePairs& pairs);

  /// Adds to `clip` the channels that make the character move as the source does in `original`.
  void add_channels(const Clip& original, Clip& clip) const;

  /// Returns whether the source has no rest pose, so that the twist of its bones is a guess.
  [[nodiscard]] bool guesses_rest_pose() const { return source_rest_.is_guessed; }

 private:
  /// How one of the character's nodes is posed.
  struct Bone {
    Index node = kNoIndex;
    Transform rest;                     ///< Relative to its parent.
    Index source = kNoIndex;            ///< The source's node that turns it.
    Rotation correction = kNoRotation;  ///< From the source's world rotation to its own.
    Index aim = kNoIndex;               ///< The bone that it points at, and the source's.
    Index source_aim = kNoIndex;
    /// The bone that it moves with though it does not hang from it, as a foot under the root does.
    Index leader = kNoIndex;
  };

  [[nodiscard]] Index leader_of(Index node, const BonePairs& pairs) const;
  void order_bones(std::span<const Bone> bones);
  [[nodiscard]] Rotation heading_of(std::span<const std::vector<Matrix>> poses) const;

  /// Sets the character's `world` matrices from the source's, with the hip joints around `centre`,
  /// and returns the local transforms of `bones_`.
  std::vector<Transform> pose(std::span<const Matrix> source, const Rotation& heading,
                              const DVec3& centre, std::vector<Matrix>& world) const;

  /// Returns where the character's hip joints are at each of `times`.
  [[nodiscard]] std::vector<DVec3> hip_path(const Clip& original, std::span<const double> times,
                                            const Rotation& heading) const;

  const Humanoid& source_;
  const Humanoid& character_;
  RestPose source_rest_;
  RestPose rest_;
  Soles source_soles_;
  Soles soles_;
  std::vector<Bone> bones_;  ///< Each after its parent and its leader.
};

}  // namespace clothbake
