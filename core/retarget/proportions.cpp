#include "core/retarget/proportions.h"

#include <glm/matrix.hpp>

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/base/statistics.h"
#include "core/retarget/skeleton.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"
#include "core/scene/tree.h"
#include "core/skin/match.h"

namespace clothbake {
namespace {

/// Two bones are equally long if they differ by less than this share of the longest bone.
constexpr double kSameLength = 0.02;

double mean_scale(const Matrix& matrix) {
  return portable::pow(std::abs(glm::determinant(matrix)), 1.0 / 3);
}

/// Measures a rig's bones so that a squash that it is stored in does not count.
struct BoneRuler {
  explicit BoneRuler(const Scene& scene) : pose(stored_pose(scene).world) {}

  [[nodiscard]] double length(Index parent, Index bone, Index top) const {
    return glm::length(DVec3(glm::inverse(pose[parent]) * pose[bone][3])) * mean_scale(pose[top]);
  }

  std::vector<Matrix> pose;
};

struct BoneLengths {
  Index top = kNoIndex;  ///< The character's topmost joint above it that has a twin.
  double ours = 0.0;
  double theirs = 0.0;
};

/// Returns, by the source's nodes, the bones that have one length throughout its clips. A bone
/// under a root or a control has none, since it may be put anywhere.
std::map<Index, BoneLengths> rigid_bones(const Scene& character, const Scene& source,
                                         std::span<const Index> twins) {
  std::vector<bool> slides(source.nodes.size(), false);
  for (const Clip& clip : source.clips) {
    for (const Channel& channel : clip.channels) {
      if (channel.property == Property::kTranslation && is_moving(channel)) {
        slides[channel.node] = true;
      }
    }
  }
  const std::vector<bool> is_joint = joint_flags(character);
  const std::vector<bool> is_weighted = weighted_nodes(character);
  const BoneRuler ours(character);
  const BoneRuler theirs(source);
  std::vector<Index> tops(character.nodes.size(), kNoIndex);
  std::map<Index, BoneLengths> bones;
  for (const Index node : character.parents_first) {
    const Index parent = real_parent(character, node);
    if (!is_joint[node] || twins[node] == kNoIndex) continue;
    const bool is_top = parent == kNoIndex || tops[parent] == kNoIndex;
    const Index top = tops[node] = is_top ? node : tops[parent];
    if (is_top || !is_weighted[parent] || slides[twins[node]] ||
        real_parent(source, twins[node]) != twins[parent]) {
      continue;
    }
    const BoneLengths bone{top, ours.length(parent, node, top),
                           theirs.length(twins[parent], twins[node], twins[top])};
    if (std::isnormal(bone.ours / bone.theirs)) bones[twins[node]] = bone;
  }
  return bones;
}

/// Multiplies a node's translations and its scales, stored and animated.
void resize_node(Index node, double stretch, double growth, Scene& scene) {
  make_animatable(scene.nodes[node]);
  scene.nodes[node].transform.translation *= stretch;
  scene.nodes[node].transform.scale *= growth;
  for (Clip& clip : scene.clips) {
    for (Channel& channel : clip.channels) {
      const bool is_scale = channel.property == Property::kScale;
      if (channel.node != node || (!is_scale && channel.property != Property::kTranslation)) {
        continue;
      }
      for (float& value : channel.values) value = to_float(value * (is_scale ? growth : stretch));
    }
  }
}

}  // namespace

std::optional<Scene> with_proportions_of(const Scene& character, const Scene& source) {
  const std::vector<Index> twins = namesakes(source, character);
  const std::map<Index, BoneLengths> bones = rigid_bones(character, source, twins);
  std::vector<float> ratios;
  double longest = 0.0;
  for (const auto& [twin, bone] : bones) {
    ratios.push_back(to_float(bone.ours / bone.theirs));
    longest = std::max(longest, bone.ours);
  }
  const double units = unit_ratio(quantile(ratios, 0.5));
  if (std::ranges::all_of(bones, [&](const auto& each) {
        return std::abs(each.second.ours - units * each.second.theirs) < kSameLength * longest;
      })) {
    return std::nullopt;
  }

  const double size = quantile(ratios, 0.5) / units;
  const Index top = bones.begin()->second.top;
  const double scales = mean_scale(stored_pose(character).world[top]) /
                        mean_scale(stored_pose(source).world[twins[top]]);
  const double growth = scales / unit_ratio(scales);
  Scene resized = source;
  for (Index node = 0; node < source.nodes.size(); ++node) {
    const auto bone = bones.find(node);
    const double stretch =
        bone == bones.end() ? size : bone->second.ours / bone->second.theirs / units;
    const bool is_under_top = node != twins[top] && is_at_or_under(source, node, twins[top]);
    resize_node(node, is_under_top ? stretch / growth : stretch, node == twins[top] ? growth : 1,
                resized);
  }
  // Its stored pose now has to stand for its bind pose.
  resized.skins.clear();
  resized.mesh_nodes.clear();
  return resized;
}

}  // namespace clothbake
