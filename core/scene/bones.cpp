#include "core/scene/bones.h"

#include <algorithm>
#include <functional>

#include "core/base/error.h"
#include "core/base/names.h"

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

}  // namespace clothbake
