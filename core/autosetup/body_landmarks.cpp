#include "core/autosetup/body_landmarks.h"

#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// An adult's height, divided by the height of the shoulder joints.
constexpr float kHeightOverShoulders = 1.22F;

/// How far an upright body may reach forwards from its hips, over how far it rises from them, as
/// root mean squares. About fifty people and cartoons had at most 0.53, and twenty animals at
/// least 1.6.
constexpr float kMostSlant = 1.2F;

/// A joint, with what it and the joints below it in the tree carry.
struct JointInfo {
  Vec3 position{0};
  float own_area = 0.0F;
  float area = 0.0F;
  Bounds carried;
  Index main_child = kNoIndex;  ///< The child that carries the most.
};

using JointPair = std::array<Index, 2>;

/// A rigid mesh may be a prop, so only skinned points tell the body's shape.
bool is_skinned_point(const Scene& scene, const CharacterSurface& character, std::size_t point) {
  return character.bone_at[point] != kNoIndex &&
         scene.nodes[character.node_at[point]].skin != kNoIndex;
}

std::vector<JointInfo> measure_joints(const Scene& scene, const CharacterSurface& character,
                                      double metres_per_unit) {
  std::vector<JointInfo> joints(scene.nodes.size());
  for (std::size_t point = 0; point < character.bone_at.size(); ++point) {
    if (!is_skinned_point(scene, character, point)) continue;
    JointInfo& joint = joints[character.bone_at[point]];
    joint.own_area += character.area_at[point];
    include(joint.carried, character.surface.points[point]);
  }
  const std::vector<Matrix> pose = bind_pose(scene);
  const std::vector<bool> is_joint = joint_flags(scene);
  for (auto node = scene.parents_first.rbegin(); node != scene.parents_first.rend(); ++node) {
    JointInfo& joint = joints[*node];
    joint.position = pose[*node][3] * metres_per_unit;
    joint.area += joint.own_area;
    const Index parent = scene.nodes[*node].parent;
    if (parent == kNoIndex) continue;
    JointInfo& above = joints[parent];
    // A limb whose mesh is hidden under a garment still has its joints.
    if (is_joint[*node]) include(above.carried, joint.position);
    include(above.carried, joint.carried);
    above.area += joint.area;
    if (joint.area > (above.main_child == kNoIndex ? 0 : joints[above.main_child].area)) {
      above.main_child = *node;
    }
  }
  return joints;
}

float level_distance(const Vec3& a, const Vec3& b) { return glm::length((a - b) * Vec3(1, 0, 1)); }

/// Returns the two `candidates` that stand side by side and carry the most.
std::optional<JointPair> largest_pair(const Scene& scene, std::span<const JointInfo> joints,
                                      std::vector<Index> candidates, float height) {
  constexpr std::size_t kMostCandidates = 64;
  std::ranges::stable_sort(candidates, std::greater(), [&](Index i) { return joints[i].area; });
  candidates.resize(std::min(candidates.size(), kMostCandidates));
  for (std::size_t i = 1; i < candidates.size(); ++i) {
    for (std::size_t j = i; j-- > 0;) {
      const JointInfo& a = joints[candidates[j]];
      const JointInfo& b = joints[candidates[i]];
      if (a.area < 3 * b.area && std::abs(a.position.y - b.position.y) < 0.03F * height &&
          level_distance(a.position, b.position) > 0.015F * height &&
          !is_at_or_under(scene, candidates[i], candidates[j]) &&
          !is_at_or_under(scene, candidates[j], candidates[i])) {
        return JointPair{candidates[j], candidates[i]};
      }
    }
  }
  return std::nullopt;
}

Vec3 pair_centre(std::span<const JointInfo> joints, const JointPair& pair) {
  return (joints[pair[0]].position + joints[pair[1]].position) / 2.0F;
}

/// Returns whether the body rises from its `legs`, and does not lie level as an animal's does.
bool stands_upright(const Scene& scene, const CharacterSurface& character,
                    std::span<const JointInfo> joints, const JointPair& legs, float height) {
  const JointInfo& a = joints[legs[0]];
  const JointInfo& b = joints[legs[1]];
  // Arms and wings reach sideways, so that way does not count. But a pair that is uneven may be an
  // animal's chest and tail, and does not say which way is sideways.
  const bool is_even = std::abs(a.carried.max.y - b.carried.max.y) < 0.1F * height;
  const Vec3 sideways = is_even ? unit_or(a.position - b.position, Vec3(0)) : Vec3(0);
  const Vec3 pelvis = pair_centre(joints, legs);
  float reach = 0.0F;
  float rise = 0.0F;
  float area = 0.0F;
  for (std::size_t point = 0; point < character.area_at.size(); ++point) {
    const Vec3 offset = character.surface.points[point] - pelvis;
    if (offset.y <= 0 || !is_skinned_point(scene, character, point)) continue;
    const Vec3 level = (offset - sideways * glm::dot(offset, sideways)) * Vec3(1, 0, 1);
    reach += character.area_at[point] * squared_length(level);
    rise += character.area_at[point] * offset.y * offset.y;
    area += character.area_at[point];
  }
  // A file may have only legs and a skirt, of which little rises above the hips.
  const float least = 0.25F * height;
  return reach <= std::max(kMostSlant * kMostSlant * rise, least * least * area);
}

/// Returns the places of `first` and of the joints that lead on from it.
std::vector<Vec3> chain_from(std::span<const JointInfo> joints, Index first) {
  std::vector<Vec3> chain;
  for (Index joint = first; joint != kNoIndex; joint = joints[joint].main_child) {
    chain.push_back(joints[joint].position);
  }
  return chain;
}

/// Keeps the joints that advance along `direction`, up to where the chain turns sharply away.
BodyAxis axis_along(std::span<const Vec3> chain, const Vec3& direction) {
  BodyAxis axis{{chain.front()}, direction};
  for (const Vec3& joint : chain.subspan(1)) {
    const Vec3 step = unit_or(joint - axis.joints.back(), Vec3(0));
    if (glm::dot(step, direction) > 0.7F) axis.joints.push_back(joint);
  }
  return axis;
}

/// Labels the legs and the feet.
void add_legs(const Scene& scene, std::span<const JointInfo> joints, const JointPair& legs,
              float floor, std::vector<BodyRegion>& regions) {
  const float hips = (joints[legs[0]].position.y + joints[legs[1]].position.y) / 2;
  std::vector<bool> is_in_skirt(scene.nodes.size(), false);
  for (const Index node : scene.parents_first) {
    const bool is_leg =
        is_at_or_under(scene, node, legs[0]) || is_at_or_under(scene, node, legs[1]);
    if (is_leg) regions[node] = BodyRegion::kLeg;
    // A foot may hang from a control bone instead of the leg. A root on the floor is no foot, and
    // nor is the last of a chain of bones that runs down a skirt.
    const float height = (joints[node].position.y - floor) / (hips - floor);
    const Index parent = scene.nodes[node].parent;
    const bool is_beside_leg = height > 0.3F && height < 0.8F && joints[node].carried.max.y < hips;
    is_in_skirt[node] = !is_leg && parent != kNoIndex && (is_in_skirt[parent] || is_beside_leg);
    if (height < 0.3F && !is_in_skirt[node] && joints[node].carried.max.y < hips) {
      regions[node] = BodyRegion::kFoot;
    }
  }
}

/// Labels the joints of one arm, and returns its axis.
BodyAxis add_arm(const Scene& scene, std::span<const JointInfo> joints, Index top,
                 std::vector<BodyRegion>& regions) {
  /// The wrist is about this far along the joints of an arm that has fingers, and further without.
  constexpr float kWrist = 0.72F;
  std::vector<Index> own;
  const auto reach_of = [&](Index i) {
    return glm::distance(joints[i].position, joints[top].position);
  };
  float reach = 0.0F;
  for (const Index node : scene.parents_first) {
    if (joints[node].area == 0 || !is_at_or_under(scene, node, top)) continue;
    own.push_back(node);
    reach = std::max(reach, reach_of(node));
  }
  Index wrist = kNoIndex;
  for (const Index node : own) {
    const bool is_hand = reach_of(node) >= kWrist * reach;
    regions[node] = is_hand ? BodyRegion::kHand : BodyRegion::kArm;
    if (is_hand && (wrist == kNoIndex || joints[node].area > joints[wrist].area)) wrist = node;
  }
  std::vector<Vec3> chain;
  for (Index node = wrist; node != scene.nodes[top].parent; node = scene.nodes[node].parent) {
    chain.insert(chain.begin(), joints[node].position);
  }
  return axis_along(chain, unit_or(chain.back() - chain.front(), {0, -1, 0}));
}

/// Labels the neck and all above it as the head, and sets the head's heights and the spine.
void add_head(const Scene& scene, std::span<const JointInfo> joints, BodyLandmarks& body,
              std::vector<BodyRegion>& regions) {
  const Vec3 chest = body.spine.joints.back();
  Index head = kNoIndex;
  for (const Index node : scene.parents_first) {
    const JointInfo& joint = joints[node];
    if (joint.area == 0 || regions[node] != BodyRegion::kTrunk) continue;
    const Index parent = scene.nodes[node].parent;
    const bool is_neck = joint.position.y > body.shoulders &&
                         level_distance(joint.position, chest) < 0.08F * body.height;
    if (!is_neck && (parent == kNoIndex || regions[parent] != BodyRegion::kHead)) continue;
    regions[node] = BodyRegion::kHead;
    if (is_neck && (head == kNoIndex || joint.own_area > joints[head].own_area)) head = node;
  }
  if (head == kNoIndex) return;
  body.head = joints[head].position.y;
  body.crown = joints[head].carried.max.y;
  body.spine.joints.push_back(joints[head].position);
}

}  // namespace

Vec3 centre_beside(const BodyAxis& axis, const Vec3& point) {
  const auto ahead = [&](const Vec3& joint) { return glm::dot(point - joint, axis.direction); };
  const auto next =
      std::ranges::find_if(axis.joints, [&](const Vec3& each) { return ahead(each) < 0; });
  if (next == axis.joints.begin()) return *next + axis.direction * ahead(*next);
  const Vec3& last = *(next - 1);
  if (next == axis.joints.end()) return last + axis.direction * ahead(last);
  return glm::mix(last, *next, ahead(last) / (ahead(last) - ahead(*next)));
}

const BodyAxis& arm_beside(const BodyLandmarks& body, const Vec3& point) {
  return *std::ranges::min_element(
      body.arms, {}, [&](const BodyAxis& arm) { return glm::distance(arm.joints.back(), point); });
}

Vec3 elbow_of(const BodyAxis& arm) { return glm::mix(arm.joints.front(), arm.joints.back(), 0.5F); }

bool is_beyond_elbow(const BodyLandmarks& body, const Vec3& point) {
  if (body.arms.empty()) return false;
  const BodyAxis& arm = arm_beside(body, point);
  return glm::dot(point - elbow_of(arm), arm.direction) >= 0;
}

std::optional<BodyLandmarks> find_landmarks(const Scene& scene, const CharacterSurface& character,
                                            double metres_per_unit) {
  const std::vector<JointInfo> joints = measure_joints(scene, character, metres_per_unit);
  const std::vector<bool> is_joint = joint_flags(scene);
  const auto joints_where = [&](const auto& holds) {
    std::vector<Index> found;
    std::ranges::copy_if(scene.parents_first, std::back_inserter(found), [&](Index node) {
      return is_joint[node] && joints[node].area > 0 && holds(node, joints[node]);
    });
    return found;
  };
  Bounds whole;
  for (const Index node : joints_where([](Index, const JointInfo&) { return true; })) {
    include(whole, joints[node].carried);
  }
  const float floor = whole.min.y;
  BodyLandmarks body{.height = whole.max.y - floor};

  // A leg reaches the floor, and carries nothing that lies far above its own joint.
  const std::optional<JointPair> legs =
      largest_pair(scene, joints, joints_where([&](Index, const JointInfo& joint) {
                     const float length = joint.position.y - floor;
                     return length > 0.1F * body.height && length < 0.98F * body.height &&
                            joint.carried.min.y < floor + 0.3F * length &&
                            joint.carried.max.y < joint.position.y + length;
                   }),
                   body.height);
  if (!legs || !stands_upright(scene, character, joints, *legs, body.height)) return std::nullopt;
  const Vec3 pelvis = pair_centre(joints, *legs);
  const float leg_length = pelvis.y - floor;
  body.hips = pelvis.y;
  body.height = std::max(body.height, 1.6F * leg_length);
  body.shoulders = pelvis.y + 0.55F * leg_length;
  body.spine.joints = {pelvis};

  std::vector<BodyRegion> regions(scene.nodes.size(), BodyRegion::kTrunk);
  for (std::size_t side = 0; side < 2; ++side) {
    body.legs[side] = axis_along(chain_from(joints, (*legs)[side]), {0, -1, 0});
  }
  add_legs(scene, joints, *legs, floor, regions);

  // An arm starts well above the hips, and is long enough to reach them.
  const std::optional<JointPair> arms =
      largest_pair(scene, joints, joints_where([&](Index node, const JointInfo& joint) {
                     const std::vector<Vec3> chain = chain_from(joints, node);
                     return regions[node] == BodyRegion::kTrunk &&
                            joint.position.y > pelvis.y + 0.1F * body.height &&
                            level_distance(chain.back(), pelvis) > 0.08F * body.height &&
                            glm::distance(chain.front(), chain.back()) > 0.1F * body.height;
                   }),
                   body.height);
  if (arms) {
    for (const Index top : *arms) body.arms.push_back(add_arm(scene, joints, top, regions));
    const Vec3 chest = pair_centre(joints, *arms);
    body.shoulders = chest.y;
    body.spine.joints.push_back(chest);
  }
  add_head(scene, joints, body, regions);
  body.height = kHeightOverShoulders * (body.shoulders - floor);
  // A bone that carries only rigid meshes, such as a hand's grip, is a part of the bone above it.
  for (const Index node : scene.parents_first) {
    const Index parent = scene.nodes[node].parent;
    if (joints[node].area == 0 && parent != kNoIndex) regions[node] = regions[parent];
  }
  for (const Index bone : character.bone_at) {
    body.region_at.push_back(bone == kNoIndex ? BodyRegion::kTrunk : regions[bone]);
  }
  return body;
}

}  // namespace clothbake
