#include "core/binding/sleeve_pose.h"

#include "core/base/rotations.h"
#include "core/geometry/ray.h"
#include "core/scene/bones.h"

namespace clothbake {
namespace {

constexpr float kWidestTube = 0.09F;  ///< From the arm's axis, as a share of the wearer's height.
constexpr int kArmSamples = 8;
constexpr int kLeastInSleeve = 3;  ///< Of those samples. A shorter sleeve tells too little.

/// An arm from its shoulder, in metres.
struct ArmShape {
  Vec3 shoulder{0};
  std::array<Vec3, 2> bones{};  ///< From the shoulder to the elbow, and from there to the wrist.
  int enclosed = 0;             ///< How many of its samples have cloth all round them.
  float clearance = 0.0F;       ///< The sum of their distances from the cloth.
};

ArmShape arm_of(const WearerBody& wearer, const std::string& side) {
  const Vec3 shoulder = wearer.joints.at(side + "UpperArm");
  const Vec3 elbow = wearer.joints.at(side + "LowerArm");
  return {shoulder, {elbow - shoulder, wearer.joints.at(side + "Hand") - elbow}};
}

class SleeveFinder {
 public:
  SleeveFinder(const WearerBody& wearer, const Surface& garment)
      : wearer_(wearer), garment_(garment), tree_(garment.points, garment.triangles) {}

  /// Returns the arm on `side` as it lies in its sleeve, unless it is there already or has none.
  [[nodiscard]] std::optional<ArmShape> arm_in_sleeve(std::size_t side) const {
    const ArmShape now = measured(arm_of(wearer_, kSides[side]));
    if (2 * now.enclosed > kArmSamples) return std::nullopt;
    const Vec3 outward = now.shoulder - wearer_.joints.at(kSides[1 - side] + "UpperArm");
    ArmShape best{now.shoulder};
    for (int drop = -12; drop <= 72; drop += 4) {
      for (int swing = -24; swing <= 24; swing += 6) {
        const DVec3 level = axis_rotation(1, swing) * direction_or(outward, {1, 0, 0});
        const DVec3 dropped = axis_rotation(2, -drop) * DVec3(1, 0, 0);
        const Vec3 way = level * dropped.x + DVec3(0, dropped.y, 0);
        keep_better({now.shoulder, {way * length(now.bones[0]), way * length(now.bones[1])}}, best);
      }
    }
    if (best.enclosed == 0) return std::nullopt;
    centre_in_sleeve(best);
    if (best.enclosed < std::max(kLeastInSleeve, 2 * now.enclosed)) return std::nullopt;
    return best;
  }

 private:
  void keep_better(const ArmShape& candidate, ArmShape& best) const {
    if (const ArmShape own = measured(candidate); own.clearance > best.clearance) best = own;
  }

  /// Turns each bone in ever smaller steps, to where it is farthest from the cloth.
  void centre_in_sleeve(ArmShape& best) const {
    for (const float step : {0.4F, 0.2F, 0.2F, 0.1F, 0.1F, 0.05F, 0.05F, 0.02F, 0.02F, 0.01F}) {
      for (const std::size_t bone : {1U, 0U}) {
        ArmShape arm = best;
        const Vec3 way = unit_or(arm.bones[bone], Vec3(1, 0, 0));
        for (const Vec3& spoke : spokes_around(way)) {
          arm.bones[bone] = glm::normalize(way + step * spoke) * length(best.bones[bone]);
          keep_better(arm, best);
        }
      }
    }
  }

  /// Samples the arm from the middle of its upper bone to near its wrist.
  [[nodiscard]] ArmShape measured(ArmShape arm) const {
    arm.enclosed = 0;
    arm.clearance = 0;
    for (int i = 0; i < kArmSamples; ++i) {
      const float along = 0.45F + 0.18F * static_cast<float>(i);
      const Vec3 centre = arm.shoulder + arm.bones[0] * std::min(along, 1.0F) +
                          arm.bones[1] * std::max(along - 1, 0.0F);
      const Vec3 axis = unit_or(arm.bones[along < 1 ? 0 : 1], Vec3(1, 0, 0));
      float clearance = kInfinity;
      const bool is_enclosed = std::ranges::all_of(spokes_around(axis), [&](const Vec3& spoke) {
        const float distance =
            first_hit_within({centre, spoke}, kWidestTube * wearer_.height, tree_, garment_.points,
                             [](const Triangle& /*any*/) { return true; });
        clearance = std::min(clearance, distance);
        return distance < kInfinity;
      });
      // An arm that has left its sleeve does not count for entering a pocket or a fold.
      if (!is_enclosed && i > 1) break;
      if (!is_enclosed) continue;
      ++arm.enclosed;
      arm.clearance += clearance;
    }
    return arm;
  }

  const WearerBody& wearer_;
  const Surface& garment_;
  TriangleTree tree_;
};

/// Turns `bone` about its joint, with all that hangs from it or from `hand`.
void turn_bone(const Scene& scene, Index bone, Index hand, const Rotation& turn, Pose& pose) {
  const DVec3 joint(pose.world[bone][3]);
  Matrix move = glm::mat4_cast(turn);
  move[3] = DVec4(joint - turn * joint, 1);
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    if (is_at_or_under(scene, node, bone) || is_at_or_under(scene, node, hand)) {
      pose.world[node] = move * pose.world[node];
    }
  }
}

}  // namespace

std::optional<Pose> pose_for_sleeves(const Scene& scene, const WearerBody& wearer,
                                     const Surface& garment) {
  if (wearer.human.empty() || garment.triangles.empty()) return std::nullopt;
  const SleeveFinder finder(wearer, garment);
  std::optional<Pose> pose;
  for (std::size_t side = 0; side < 2; ++side) {
    const Index hand = node_of(wearer.human, kSides[side] + "Hand");
    const std::optional<ArmShape> wanted =
        hand == kNoIndex ? std::nullopt : finder.arm_in_sleeve(side);
    if (!wanted) continue;
    if (!pose) pose = wearer.pose;
    const ArmShape now = arm_of(wearer, kSides[side]);
    const Rotation upper = rotation_between(now.bones[0], wanted->bones[0]);
    turn_bone(scene, wearer.human.at(kSides[side] + "UpperArm"), hand, upper, *pose);
    turn_bone(scene, wearer.human.at(kSides[side] + "LowerArm"), hand,
              rotation_between(upper * DVec3(now.bones[1]), wanted->bones[1]), *pose);
  }
  return pose;
}

}  // namespace clothbake
