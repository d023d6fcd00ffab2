#include "core/scene/bones.h"

#include <algorithm>
#include <functional>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/surface.h"

namespace clothbake {

std::vector<bool> joint_flags(const Scene& scene) {
  std::vector<bool> is_joint(scene.nodes.size(), false);
  for (const Skin& skin : scene.skins) {
    for (const Index joint : skin.joints) is_joint[joint] = true;
  }
  return is_joint;
}

std::string_view bare_name(std::string_view name) {
  name.remove_prefix(name.find_last_of(":|") + 1);
  // Some exporters drop this prefix's colon, or turn it into an underscore.
  constexpr std::string_view kMixamo = "mixamorig";
  const std::size_t start = name.find_first_not_of("0123456789_", kMixamo.size());
  return name.starts_with(kMixamo) && start != std::string_view::npos ? name.substr(start) : name;
}

std::vector<Index> find_bones(const Scene& scene, const std::string& wanted) {
  const std::vector<bool> is_joint = joint_flags(scene);
  const std::array<std::function<bool(std::string_view)>, 4> tests{
      [&](std::string_view name) { return name == wanted; },
      [&](std::string_view name) { return bare_name(name) == bare_name(wanted); },
      [&](std::string_view name) {
        return matches(wanted, name) || matches(wanted, bare_name(name));
      },
      [&](std::string_view name) {
        return bare_name(name) == name && matches(bare_name(wanted), name);
      }};
  std::vector<Index> found;
  for (const bool among_joints : {true, false}) {
    for (const auto& fits : tests) {
      for (Index node = 0; node < scene.nodes.size(); ++node) {
        if (is_joint[node] == among_joints && fits(scene.nodes[node].name)) found.push_back(node);
      }
      if (!found.empty()) return found;
    }
  }
  std::ranges::copy_if(scene.parents_first, std::back_inserter(found),
                       [&](Index node) { return is_joint[node] || scene.skins.empty(); });
  fail(Fault::kUsage, "no bone named {}; {}", in_quotes(wanted),
       suggestion(wanted, node_names(scene, found)));
}

Index node_above_skeleton(const Scene& scene, Index node) {
  const std::vector<bool> is_joint = joint_flags(scene);
  const Index skin = skin_carrying(scene, node);
  if (skin == kNoIndex) return scene.nodes[node].parent;
  Index above = scene.skins[skin].joints.front();
  for (const Index joint : scene.skins[skin].joints) above = common_ancestor(scene, above, joint);
  for (Index each = above; each != kNoIndex; each = scene.nodes[each].parent) {
    if (is_joint[each]) above = scene.nodes[each].parent;
  }
  return above;
}

std::vector<Index> rig_labels(const Scene& scene) {
  const std::vector<bool> is_joint = joint_flags(scene);
  std::vector<Index> top_joint(scene.nodes.size(), kNoIndex);
  for (const Index node : scene.parents_first) {
    const Index parent = scene.nodes[node].parent;
    if (parent != kNoIndex) top_joint[node] = top_joint[parent];
    if (top_joint[node] == kNoIndex && is_joint[node]) top_joint[node] = node;
  }
  const auto skeleton_of = [&](Index node) {
    const Index skin = scene.nodes[node].skin;
    return skin == kNoIndex || is_joint[node] ? top_joint[node]
                                              : top_joint[scene.skins[skin].joints.front()];
  };
  std::vector<Triangle> links;
  for (const Skin& skin : scene.skins) {
    for (const Index joint : skin.joints) {
      links.push_back({top_joint[skin.joints.front()], top_joint[joint], top_joint[joint]});
    }
  }
  const std::vector<Index> rig_of = connected_pieces(scene.nodes.size(), links);
  std::vector<Index> labels(scene.nodes.size(), kNoIndex);
  for (Index node = 0; node < labels.size(); ++node) {
    if (const Index top = skeleton_of(node); top != kNoIndex) labels[node] = rig_of[top];
  }
  return labels;
}

std::vector<bool> nodes_of_other_characters(const Scene& scene, Index wearer) {
  const std::vector<Index> rig_of = rig_labels(scene);
  std::vector<bool> is_other(scene.nodes.size(), false);
  for (Index node = 0; node < is_other.size() && rig_of[wearer] != kNoIndex; ++node) {
    is_other[node] = rig_of[node] != kNoIndex && rig_of[node] != rig_of[wearer];
  }
  return is_other;
}

Index own_namesake(const Scene& scene, Index bone, Index wearer) {
  const std::vector<bool> is_other = nodes_of_other_characters(scene, wearer);
  for (Index node = 0; is_other[bone] && node < scene.nodes.size(); ++node) {
    if (!is_other[node] && scene.nodes[node].name == scene.nodes[bone].name) return node;
  }
  return bone;
}

}  // namespace clothbake
