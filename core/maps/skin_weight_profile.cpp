#include "core/maps/skin_weight_profile.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

/// Builds a skin from the node's own, and the other bones that a profile gives weight to.
class JointMatcher {
 public:
  JointMatcher(const Scene& profile, const Scene& scene, Index node, Warnings& warnings)
      : profile_(profile), scene_(scene), node_(node), warnings_(warnings) {
    if (scene.nodes[node].skin != kNoIndex) skin_ = scene.skins[scene.nodes[node].skin];
    const std::vector<bool> is_joint = joint_flags(scene);
    bones_ = scene.parents_first;
    std::stable_partition(bones_.begin(), bones_.end(), [&](Index each) { return is_joint[each]; });
    bones_.insert(bones_.begin(), skin_.joints.begin(), skin_.joints.end());
  }

  /// Returns the joint index in the new skin for a node of the profile, adding it if need be.
  Index entry_for(Index theirs) {
    const auto [entry, is_new] = entries_.try_emplace(theirs);
    if (is_new) entry->second = add_joint(match(theirs));
    return entry->second;
  }

  [[nodiscard]] const Skin& skin() const { return skin_; }

 private:
  [[nodiscard]] Index match(Index theirs) const {
    const std::string& name = profile_.nodes[theirs].name;
    for (Index each = theirs; each != kNoIndex; each = profile_.nodes[each].parent) {
      const std::string& wanted = profile_.nodes[each].name;
      auto found =
          std::ranges::find(bones_, wanted, [&](Index bone) { return scene_.nodes[bone].name; });
      if (found == bones_.end()) {
        found = std::ranges::find(bones_, bare_name(wanted),
                                  [&](Index bone) { return bare_name(scene_.nodes[bone].name); });
      }
      if (found == bones_.end()) continue;
      if (each != theirs) {
        warnings_.add("the profile's bone {} is not in the character, so its weight goes to {}",
                      in_quotes(name), in_quotes(wanted));
      }
      return *found;
    }
    fail(Fault::kUsage,
         "the character has no bone {}, nor any above it; a profile needs the same skeleton",
         in_quotes(name));
  }

  Index add_joint(Index bone) {
    const auto entry =
        static_cast<Index>(std::ranges::find(skin_.joints, bone) - skin_.joints.begin());
    if (entry == skin_.joints.size()) {
      skin_.joints.push_back(bone);
      skin_.inverse_bind_matrices.push_back(glm::inverse(bind_pose(scene_)[bone]) *
                                            bind_placement(scene_, node_));
    }
    return entry;
  }

  const Scene& profile_;
  const Scene& scene_;
  Index node_;
  Warnings& warnings_;
  Skin skin_;
  std::vector<Index> bones_;  ///< The character's nodes, in the order in which names are matched.
  std::map<Index, Index> entries_;
};

}  // namespace

void take_skin_weights(const MeshRef& profile, const Scene& original, Index node, Scene& scene,
                       Warnings& warnings) {
  const Mesh& theirs = mesh_of(*profile.scene, profile.node);
  const std::vector<Index> their_nodes = palette_nodes(*profile.scene, profile.node);
  JointMatcher matcher(*profile.scene, original, node, warnings);
  std::vector<std::vector<Influence>> blended;
  for (const SurfacePoint& place : correspond(profile, {&original, node}, warnings)) {
    std::map<Index, float> weights;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const float share = place.weights[static_cast<int>(corner)];
      if (share == 0) continue;
      for_each_influence(theirs, their_nodes.size(), place.corners[corner],
                         [&](Index entry, float weight) {
                           weights[matcher.entry_for(their_nodes[entry])] += share * weight;
                         });
    }
    blended.emplace_back();
    for (const auto& [entry, weight] : weights) blended.back().push_back({entry, weight});
  }

  Mesh& mesh = scene.meshes[scene.nodes[node].mesh];
  mesh.influences_per_vertex = std::ranges::max(blended, {}, &std::vector<Influence>::size).size();
  mesh.influences.clear();
  for (std::vector<Influence>& influences : blended) {
    influences.resize(mesh.influences_per_vertex);
    mesh.influences.insert(mesh.influences.end(), influences.begin(), influences.end());
  }
  scene.nodes[node].skin = static_cast<Index>(scene.skins.size());
  scene.skins.push_back(matcher.skin());
}

}  // namespace clothbake
