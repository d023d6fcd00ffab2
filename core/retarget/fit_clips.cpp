#include "core/retarget/fit_clips.h"

#include <glm/matrix.hpp>
#include <set>

#include "core/base/error.h"
#include "core/retarget/proportions.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"
#include "core/skin/match.h"
#include "core/skin/retarget.h"

namespace clothbake {
namespace {

constexpr double kSameDirection = 0.9994;  ///< The cosine of 2 degrees.

/// Returns whether copying the source's transforms bone by bone would pose the limbs rightly.
bool has_same_limbs(const Humanoid& source, const Humanoid& character) {
  const Scene& from = *source.skeleton.scene;
  const Scene& to = *character.skeleton.scene;
  const std::vector<Index> twins = namesakes(from, to);
  const std::vector<Matrix>& ours = character.skeleton.pose;
  const std::vector<Matrix>& theirs = source.skeleton.pose;
  bool has_same_axes = true;
  for (const HumanBone& each : human_bone_table()) {
    const Index bone = node_of(character.bones, each.name);
    const Index aim = node_of(character.bones, each.aim);
    if (bone == kNoIndex || aim == kNoIndex) continue;
    if (twins[bone] == kNoIndex || twins[aim] == kNoIndex) return false;
    if (is_at_or_under(to, aim, bone) != is_at_or_under(from, twins[aim], twins[bone])) {
      return false;
    }
    if (!is_at_or_under(to, aim, bone)) continue;
    const DVec3 own = glm::normalize(DVec3(glm::inverse(ours[bone]) * ours[aim][3]));
    const DVec3 other =
        glm::normalize(DVec3(glm::inverse(theirs[twins[bone]]) * theirs[twins[aim]][3]));
    const Rotation own_turn = rotation_of(ours[bone]);
    const Rotation other_turn = rotation_of(theirs[twins[bone]]);
    const bool is_rolled = !from.skins.empty() &&
                           glm::dot(own_turn * own, other_turn * other) > kSameDirection &&
                           std::abs(glm::dot(own_turn, other_turn)) < 0.99;
    has_same_axes = has_same_axes && glm::dot(own, other) > kSameDirection && !is_rolled;
  }
  if (!has_convertible_axes(from, to)) return false;
  return has_same_axes || !match_nodes(from, to).axes.empty();
}

/// Gives the bones that `bone_map` pairs the same place in both humanoids.
void apply_bone_map(const BonePairs& bone_map, Humanoid& source, Humanoid& character) {
  const auto assign = [](Humanoid& humanoid, const std::string& name, Index node) {
    if (name.empty() || std::ranges::count(humanoid.skeleton.bones, node) == 0) return;
    humanoid.bones[name] = node;
  };
  const HumanBones ours = character.bones;
  const HumanBones theirs = source.bones;
  for (const auto& [node, twin] : bone_map) {
    const std::string name = human_name(ours, node);
    assign(name.empty() ? character : source, name.empty() ? human_name(theirs, twin) : name,
           name.empty() ? node : twin);
  }
  for (Humanoid* each : {&source, &character}) {
    const bool is_whole =
        has_limbs(each->bones) && std::isnormal(leg_length(each->bones, each->skeleton.pose));
    if (!is_whole) each->bones.clear();
    if (is_whole && !each->bones.contains("hips")) add_trunk(each->skeleton, each->bones);
  }
}

struct HumanoidPair {
  Humanoid source;
  Humanoid character;
};

/// Returns the humanoids that clips pass between. If the source has several, they pair up in order.
std::vector<HumanoidPair> pair_humanoids(const Scene& source, const RetargetSettings& settings,
                                         const Scene& character) {
  const auto humanoids_of = [](const Scene& scene) {
    std::vector<Humanoid> found = find_humanoids(scene);
    const auto is_other = [](const Humanoid& each) { return each.bones.empty(); };
    if (!std::ranges::all_of(found, is_other)) std::erase_if(found, is_other);
    return found;
  };
  const std::vector<Humanoid> theirs = humanoids_of(source);
  const std::vector<Humanoid> ours = humanoids_of(character);
  std::vector<HumanoidPair> pairs;
  for (std::size_t i = 0; i < ours.size() && !theirs.empty(); ++i) {
    if (settings.character.value_or(i) != i) continue;
    HumanoidPair pair{theirs[settings.character ? 0 : i % theirs.size()], ours[i]};
    apply_bone_map(settings.bone_map, pair.source, pair.character);
    if (!pair.source.bones.empty() && !pair.character.bones.empty()) {
      pairs.push_back(std::move(pair));
    }
  }
  return pairs;
}

FittedClips between_humanoids(const Scene& source, std::span<const HumanoidPair> humanoids,
                              const BonePairs& bone_map, Scene& character, Warnings& warnings) {
  FittedClips fitted;
  for (const Clip& original : source.clips) {
    copy_morph_weights(source, original, character,
                       fitted.clips.emplace_back(without_channels(original)));
  }
  for (const auto& [theirs, ours] : humanoids) {
    BonePairs pairs = pair_bones(theirs, ours);
    for (const Index node : ours.skeleton.bones) {
      make_animatable(character.nodes[node]);
      const auto given = bone_map.find(node);
      if (given == bone_map.end()) continue;
      if (given->second != kNoIndex) pairs[node] = given->second;
      if (given->second == kNoIndex && node != ours.bones.at("hips")) pairs.erase(node);
    }
    const HumanoidRetargeter retargeter(theirs, ours, pairs);
    if (retargeter.guesses_rest_pose()) {
      warnings.note(
          "it has no rest pose, so its spine and the twist of its limbs are matched only roughly; "
          "export it with its skinned mesh, or begin it with a T-pose");
    }
    for (std::size_t i = 0; i < source.clips.size(); ++i) {
      retargeter.add_channels(source.clips[i], fitted.clips[i]);
    }
    fitted.pairs.merge(pairs);
  }
  return fitted;
}

/// Returns `source` with its bones named after those that `bone_map` pairs them with.
Scene renamed(Scene source, const BonePairs& bone_map, const Scene& character) {
  const std::vector<Index> twins = namesakes(source, character);
  for (const auto& [node, twin] : bone_map) {
    if (twins[node] != kNoIndex) source.nodes[twins[node]].name += " (unmatched)";
  }
  for (const auto& [node, twin] : bone_map) {
    if (twin != kNoIndex) source.nodes[twin].name = character.nodes[node].name;
  }
  return source;
}

FittedClips by_name(const Scene& source, Scene& character) {
  FittedClips fitted{retarget(source, character)};
  const std::vector<Index> twins = namesakes(source, character);
  const std::vector<bool> is_joint = joint_flags(character);
  std::vector<bool> is_unplayed = moving_nodes(source);
  fitted.moving_bones = static_cast<std::size_t>(std::ranges::count(is_unplayed, true));
  for (Index node = 0; node < twins.size(); ++node) {
    if (twins[node] == kNoIndex) continue;
    is_unplayed[twins[node]] = false;
    if (is_joint[node]) fitted.pairs[node] = twins[node];
  }
  fitted.unplayed_bones = static_cast<std::size_t>(std::ranges::count(is_unplayed, true));
  return fitted;
}

}  // namespace

FittedClips fit_clips(const Scene& source, const RetargetSettings& settings, Scene& character,
                      Warnings& warnings) {
  std::optional<Scene> changed;
  if (!settings.bone_map.empty()) changed = renamed(source, settings.bone_map, character);
  if (!settings.fits || source.clips.empty()) {
    return by_name(changed ? *changed : source, character);
  }

  const std::optional<Scene> resized = with_proportions_of(character, changed ? *changed : source);
  const std::vector<HumanoidPair> humanoids = pair_humanoids(source, settings, character);
  std::set<Index> sources;
  for (const HumanoidPair& each : humanoids) sources.insert(each.source.bones.at("hips"));
  const bool is_same_rig = !resized && !changed && !settings.character &&
                           sources.size() == humanoids.size() &&
                           std::ranges::all_of(humanoids, [](const HumanoidPair& each) {
                             return has_same_limbs(each.source, each.character);
                           });
  if (!humanoids.empty() && !is_same_rig) {
    return between_humanoids(source, humanoids, settings.bone_map, character, warnings);
  }
  if (resized) return by_name(*resized, character);
  return by_name(changed ? *changed : source, character);
}

}  // namespace clothbake
