#include "core/binding/own_skin.h"

#include "core/retarget/humanoid.h"
#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

/// A joint's place in the bind pose of the garment, and in that of the character.
struct JointPlaces {
  DVec3 own;
  DVec3 worn;
};

/// Returns for each of the garment's joints the character's node of that name, or kNoIndex.
std::vector<Index> bones_by_own_name(const Scene& garment, const Scene& character,
                                     const std::vector<bool>& is_offered) {
  std::array<std::map<std::string_view, Index>, 2> by_name;
  for (Index node = 0; node < is_offered.size(); ++node) {
    if (!is_offered[node]) continue;
    by_name[0].emplace(character.nodes[node].name, node);
    by_name[1].emplace(bare_name(character.nodes[node].name), node);
  }
  const std::vector<bool> is_joint = joint_flags(garment);
  std::vector<Index> twins(garment.nodes.size(), kNoIndex);
  for (Index node = 0; node < twins.size(); ++node) {
    const std::string& name = garment.nodes[node].name;
    if (!is_joint[node]) continue;
    if (by_name[1].contains(bare_name(name))) twins[node] = by_name[1][bare_name(name)];
    if (by_name[0].contains(name)) twins[node] = by_name[0][name];
  }
  return twins;
}

/// Pairs the garment's human bones that have no namesake with the character's of the same roles.
void add_twins_by_role(const Scene& garment, const HumanBones& human, std::vector<Index>& twins) {
  for (const Humanoid& each : find_humanoids(garment)) {
    for (const auto& [name, node] : each.bones) {
      const Index twin = node_of(human, name);
      if (twins[node] == kNoIndex && std::ranges::count(twins, twin) == 0) twins[node] = twin;
    }
  }
}

/// Returns the scale and the quarter turns that best take the garment's joints to the character's.
glm::dmat3 best_frame(const std::map<Index, JointPlaces>& joints) {
  JointPlaces centre{DVec3(0), DVec3(0)};
  for (const auto& [node, each] : joints) {
    centre.own += each.own / static_cast<double>(joints.size());
    centre.worn += each.worn / static_cast<double>(joints.size());
  }
  std::array<double, 2> spreads{};
  for (const auto& [node, each] : joints) {
    spreads[0] += glm::distance(each.own, centre.own);
    spreads[1] += glm::distance(each.worn, centre.worn);
  }
  const double scale = std::isnormal(spreads[1] / spreads[0]) ? spreads[1] / spreads[0] : 1.0;
  std::pair<double, glm::dmat3> best{0.0, glm::dmat3(1)};
  for (const double pitch : {0.0, -90.0, 90.0}) {
    for (const double yaw : {0.0, 180.0, 90.0, -90.0}) {
      const glm::dmat3 turn = glm::mat3_cast(axis_rotation(1, yaw) * axis_rotation(0, pitch));
      double agreement = 0.0;
      for (const auto& [node, each] : joints) {
        agreement += glm::dot(turn * (each.own - centre.own), each.worn - centre.worn);
      }
      if (agreement > 1.05 * best.first) best = {agreement, turn};
    }
  }
  return best.second * scale;
}

/// Returns the mean ratio of the bones' lengths, which another pose does not change, or 0.
double length_ratio(const std::map<Index, JointPlaces>& joints,
                    const std::map<Index, std::vector<Index>>& children) {
  std::array<double, 2> lengths{};
  for (const auto& [node, own] : children) {
    for (const Index child : own) {
      lengths[0] += glm::distance(joints.at(child).own, joints.at(node).own);
      lengths[1] += glm::distance(joints.at(child).worn, joints.at(node).worn);
    }
  }
  return std::isnormal(lengths[1] / lengths[0]) ? lengths[1] / lengths[0] : 0;
}

/// Returns the move that takes a bone, which has had its parent's `turn`, to the character's joint
/// and points it at its children as the character's does.
Matrix move_of_bone(Index node, glm::dmat3 turn, const std::map<Index, JointPlaces>& joints,
                    const std::map<Index, std::vector<Index>>& children) {
  const JointPlaces& joint = joints.at(node);
  JointPlaces aim{DVec3(0), DVec3(0)};
  int branches = 0;
  for (const Index child : children.contains(node) ? children.at(node) : std::vector<Index>()) {
    aim.own += joints.at(child).own - joint.own;
    aim.worn += joints.at(child).worn - joint.worn;
    if (children.contains(child)) ++branches;
  }
  if (branches < 2) turn = glm::mat3_cast(rotation_between(turn * aim.own, aim.worn)) * turn;
  Matrix move(turn);
  move[3] = DVec4(joint.worn - turn * joint.own, 1);
  return move;
}

double matched_share(const Scene& garment, std::span<const Index> bone_of) {
  double matched = 0.0;
  double total = 0.0;
  for (const Index node : garment.mesh_nodes) {
    const std::vector<Index> bones = palette_nodes(garment, node);
    const std::vector<double> weights = total_weights(mesh_of(garment, node), bones.size());
    for (std::size_t entry = 0; entry < bones.size(); ++entry) {
      total += weights[entry];
      if (bone_of[bones[entry]] != kNoIndex) matched += weights[entry];
    }
  }
  return matched / total;
}

}  // namespace

std::optional<JoinedSkeleton> join_skeletons(const Scene& garment, const Scene& character,
                                             const std::vector<bool>& is_offered,
                                             const HumanBones& human) {
  std::vector<Index> twins = bones_by_own_name(garment, character, is_offered);
  add_twins_by_role(garment, human, twins);
  const std::vector<Matrix> own_pose = bind_pose(garment);
  const std::vector<Matrix> worn_pose = bind_pose(character);
  JoinedSkeleton joined{twins, std::vector<Matrix>(twins.size())};
  std::map<Index, JointPlaces> joints;
  std::map<Index, std::vector<Index>> children;        // Among `joints`.
  std::vector<Index> leaders(twins.size(), kNoIndex);  // The matched joint at or above each node.
  for (const Index node : garment.parents_first) {
    const Index parent = garment.nodes[node].parent;
    const Index above = parent == kNoIndex ? kNoIndex : leaders[parent];
    leaders[node] = twins[node] == kNoIndex ? above : node;
    if (leaders[node] != kNoIndex) joined.bone_of[node] = twins[leaders[node]];
    if (twins[node] == kNoIndex) continue;
    joints[node] = {own_pose[node][3], worn_pose[twins[node]][3]};
    if (above != kNoIndex) children[above].push_back(node);
  }
  // A rig of other names may share that of its root or its hips, and nothing else.
  const auto own_joints = static_cast<std::size_t>(std::ranges::count(joint_flags(garment), true));
  const bool has_enough =
      joints.size() >= std::min<std::size_t>(own_joints, 4) || joints.size() * 2 > own_joints;
  if (joints.empty() || !has_enough || !(matched_share(garment, joined.bone_of) > 0.5)) {
    return std::nullopt;
  }

  glm::dmat3 frame = best_frame(joints);
  if (const double ratio = length_ratio(joints, children); ratio > 0) {
    frame *= ratio / glm::length(frame[0]);
  }
  joined.placement = Matrix(frame);
  for (const auto& [node, each] : joints) {
    joined.travel += (each.worn - frame * each.own) / static_cast<double>(joints.size());
  }
  const std::vector<bool> has_weight = weighted_nodes(garment);
  for (const Index node : garment.parents_first) {
    const Index parent = garment.nodes[node].parent;
    joined.moves[node] = parent == kNoIndex ? joined.placement : joined.moves[parent];
    if (twins[node] == kNoIndex && has_weight[node]) joined.lacking.push_back(node);
    if (twins[node] == kNoIndex) continue;
    joined.moves[node] = move_of_bone(node, glm::dmat3(joined.moves[node]), joints, children);
  }
  return joined;
}

}  // namespace clothbake
