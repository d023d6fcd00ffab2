#include "core/retarget/rest_pose.h"

#include <glm/matrix.hpp>

#include "core/scene/pose.h"
#include "core/scene/tree.h"
#include "core/skin/match.h"

namespace clothbake {
namespace {

/// The sine of the angle by which legs must be spread for their feet not to stand flat.
constexpr double kSpreadLegs = 0.2;

DVec3 leftward(const HumanBones& bones, std::span<const Matrix> pose) {
  return direction_or(pose[bones.at("leftUpperLeg")][3] - pose[bones.at("rightUpperLeg")][3],
                      {1, 0, 0});
}

bool looks_at_rest(const HumanBones& bones, std::span<const Matrix> pose) {
  const DVec3 left = leftward(bones, pose);
  const DVec3 centre = hip_centre(bones, pose);
  const double leg = leg_length(bones, pose);
  const auto is_even = [&](const std::string& part) {
    if (!bones.contains("left" + part) || !bones.contains("right" + part)) return true;
    const DVec3 own = DVec3(pose[bones.at("left" + part)][3]) - centre;
    const DVec3 other = DVec3(pose[bones.at("right" + part)][3]) - centre;
    return glm::distance(glm::reflect(own, left), other) < 0.15 * leg;
  };
  return is_upright(bones, pose) &&
         glm::distance(centre, middle_of(bones, pose, "Foot")) > 0.85 * leg &&
         std::ranges::all_of(std::array{"UpperArm", "LowerArm", "Hand", "LowerLeg", "Foot"},
                             is_even);
}

/// Returns the 24 rotations that take each axis to an axis.
std::vector<glm::dmat3> axis_orders() {
  const glm::dmat3 axes(1.0);
  std::vector<glm::dmat3> orders;
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < 6; ++y) {
      const DVec3 first = axes[x % 3] * (x < 3 ? 1.0 : -1.0);
      const DVec3 second = axes[y % 3] * (y < 3 ? 1.0 : -1.0);
      if (x % 3 != y % 3) orders.emplace_back(first, second, glm::cross(first, second));
    }
  }
  return orders;
}

/// Returns the humanoid's skeleton with each bone turned as its namesake rests in `relative`.
std::optional<std::vector<Matrix>> posed_like(const Humanoid& humanoid, const Humanoid& relative) {
  const Scene& scene = *humanoid.skeleton.scene;
  const std::vector<Matrix>& own = humanoid.skeleton.pose;
  const std::vector<Matrix>& other = relative.skeleton.pose;
  const std::vector<Index> twins = namesakes(*relative.skeleton.scene, scene);
  const auto offset = [](const Matrix& parent, const Matrix& child) {
    return direction_or(glm::inverse(parent) * child[3], DVec3(0));
  };
  std::vector<std::pair<DVec3, DVec3>> offsets;
  for (const auto& [name, node] : humanoid.bones) {
    const Index parent = real_parent(scene, node);
    if (twins[node] == kNoIndex && name.ends_with("Leg")) return std::nullopt;
    if (name == "hips" || parent == kNoIndex || twins[node] == kNoIndex) continue;
    if (twins[parent] == kNoIndex) continue;
    offsets.emplace_back(offset(own[parent], own[node]),
                         offset(other[twins[parent]], other[twins[node]]));
  }
  const auto agreement = [&](const glm::dmat3& order) {
    double sum = 0.0;
    for (const auto& [ours, theirs] : offsets) sum += glm::dot(order * ours, theirs);
    return sum;
  };
  const glm::dmat3 order = std::ranges::max(axis_orders(), {}, agreement);
  if (!(agreement(order) > 0.95 * static_cast<double>(offsets.size()))) return std::nullopt;

  std::vector<Matrix> world = own;
  for (const Index node : scene.parents_first) {
    const Index parent = scene.nodes[node].parent;
    if (parent != kNoIndex) world[node] = world[parent] * glm::inverse(own[parent]) * own[node];
    if (twins[node] == kNoIndex || !is_at_or_under(scene, node, humanoid.bones.at("hips"))) {
      continue;
    }
    Transform transform = decompose(world[node]);
    transform.rotation = decompose(other[twins[node]] * Matrix(order)).rotation;
    world[node] = local_matrix({}, transform);
  }
  return world;
}

Rotation facing_of(const HumanBones& bones, const RestPose& rest) {
  const DVec3 top = middle_of(bones, rest.world, "UpperArm");
  DVec3 up = top - middle_of(bones, rest.world, rest.is_guessed ? "UpperLeg" : "Foot");
  up = direction_or(up, {0, 1, 0});
  // Bodies differ in how they stand, and the file's own axis is what they all stand along.
  for (int axis = 0; axis < 3 && !rest.is_guessed; ++axis) {
    if (std::abs(up[axis]) > 0.9) up = glm::dmat3(up[axis] < 0 ? -1.0 : 1.0)[axis];
  }
  const DVec3 forward = direction_or(glm::cross(leftward(bones, rest.world), up), {0, 0, 1});
  return glm::normalize(glm::quat_cast(glm::dmat3(glm::cross(up, forward), up, forward)));
}

/// Returns how a foot turns into the T-pose. It stands flat at rest however its leg is bent, unless
/// the rest pose is a capture's, with the legs spread like a compass.
Rotation foot_to_t_pose(const Humanoid& humanoid, const RestPose& rest, const std::string& side) {
  const Rotation upright = glm::conjugate(rest.facing);
  const DVec4 leg = rest.world[humanoid.bones.at(side + "Foot")][3] -
                    rest.world[humanoid.bones.at(side + "UpperLeg")][3];
  const DVec3 spread = direction_or(upright * DVec3(leg) * DVec3(1, 1, 0), {0, -1, 0});
  const Scene& scene = *humanoid.skeleton.scene;
  const bool is_capture = scene.skins.empty() && scene.avatar.human_bones.empty();
  if (!is_capture || std::abs(spread.x) < kSpreadLegs) return upright;
  return rotation_between(spread, {0, -1, 0}) * upright;
}

/// Swings each long bone of the limbs onto its axis, and takes the bones under it along.
void straighten(const Humanoid& humanoid, RestPose& rest) {
  const HumanBones& bones = humanoid.bones;
  const Rotation upright = glm::conjugate(rest.facing);
  std::map<Index, Rotation> turns;
  for (const auto& [name, parent, aim, direction] : human_bone_table()) {
    if (!bones.contains(name)) continue;
    const Index above = human_parent(bones, name);
    Rotation turn = above == kNoIndex ? upright : turns.at(above);
    if (bones.contains(aim)) {
      const DVec3 own(rest.world[bones.at(aim)][3] - rest.world[bones.at(name)][3]);
      turn = rotation_between(turn * own, direction) * turn;
    }
    if (name.ends_with("Foot") && !rest.is_guessed) {
      turn = foot_to_t_pose(humanoid, rest, name.substr(0, name.size() - 4));
    }
    turns[bones.at(name)] = turn;
  }
  const Scene& scene = *humanoid.skeleton.scene;
  rest.to_t_pose.assign(scene.nodes.size(), upright);
  for (const Index node : scene.parents_first) {
    const Index parent = scene.nodes[node].parent;
    if (parent != kNoIndex) rest.to_t_pose[node] = rest.to_t_pose[parent];
    if (turns.contains(node)) rest.to_t_pose[node] = turns[node];
  }
}

RestPose choose_rest_pose(const Humanoid& humanoid, const Humanoid* relative) {
  const Scene& scene = *humanoid.skeleton.scene;
  const std::vector<Matrix>& stored = humanoid.skeleton.pose;
  if (!scene.skins.empty() || relative == nullptr || looks_at_rest(humanoid.bones, stored)) {
    return {stored};
  }
  if (const auto borrowed = posed_like(humanoid, *relative)) return {*borrowed};
  const std::vector<Matrix> first = pose_at(scene, scene.clips.data(), 0).world;
  if (looks_at_rest(humanoid.bones, first)) return {first};
  return {.world = is_upright(humanoid.bones, stored) ? stored : first, .is_guessed = true};
}

}  // namespace

RestPose find_rest_pose(const Humanoid& humanoid, const Humanoid* relative) {
  RestPose rest = choose_rest_pose(humanoid, relative);
  rest.facing = facing_of(humanoid.bones, rest);
  straighten(humanoid, rest);
  return rest;
}

}  // namespace clothbake
