#include "core/retarget/humanoid.h"

#include "core/retarget/bone_names.h"
#include "core/retarget/bone_structure.h"
#include "core/scene/pose.h"

namespace clothbake {
namespace {

Index ancestor_of_both(const Scene& scene, const HumanBones& bones, const std::string& part) {
  return common_ancestor(scene, bones.at("left" + part), bones.at("right" + part));
}

/// Returns the last bone of the chain that runs up the middle of the body. The chain ends where a
/// face's bones branch off.
Index top_of_trunk(const Skeleton& skeleton, const HumanBones& bones) {
  const DVec3 hips = middle_of(bones, skeleton.pose, "UpperLeg");
  const DVec3 trunk = middle_of(bones, skeleton.pose, "UpperArm") - hips;
  const auto rise = [&](Index bone) {
    return glm::dot(place_of(skeleton, bone) - hips, trunk) / glm::dot(trunk, trunk);
  };
  const Index highest = std::ranges::max(skeleton.bones, {}, [&](Index bone) {
    const DVec3 off_centre = place_of(skeleton, bone) - hips - trunk * rise(bone);
    return skeleton.is_used[bone] ? rise(bone) - 2 * glm::length(off_centre) / glm::length(trunk)
                                  : -kDoubleInfinity;
  });
  const Index chest = ancestor_of_both(*skeleton.scene, bones, "UpperArm");
  for (const Index bone : path_down(*skeleton.scene, chest, highest)) {
    if (bone != chest && rise(bone) > 1.1 && skeleton.children[bone].size() > 1) return bone;
  }
  return highest;
}

/// Returns the bone that carries both the legs and the trunk. Where they hang from the root side by
/// side, it is the trunk's bone that is nearest to the hip joints.
Index find_pelvis(const Skeleton& skeleton, const HumanBones& bones, Index head) {
  const Scene& scene = *skeleton.scene;
  const Index shared = common_ancestor(scene, ancestor_of_both(scene, bones, "UpperLeg"), head);
  const DVec3 middle = middle_of(bones, skeleton.pose, "UpperLeg");
  const auto gap = [&](Index bone) { return glm::distance(place_of(skeleton, bone), middle); };
  const double near = 0.5 * leg_length(bones, skeleton.pose);
  const Index named = node_of(bones, "hips");
  if (named != kNoIndex && is_at_or_under(scene, shared, named) && gap(named) < near) return named;
  if (shared != kNoIndex && gap(shared) < near) return shared;
  return std::ranges::min(path_down(scene, shared, head), {}, gap);
}

HumanBones recognise(const Skeleton& skeleton) {
  const Scene& scene = *skeleton.scene;
  const HumanBones& declared = scene.avatar.human_bones;
  if (has_limbs(declared) && std::ranges::count(skeleton.bones, node_of(declared, "hips")) > 0) {
    return declared;
  }
  // A capture's rest pose may be a heap of bones that only its first frame unfolds.
  Skeleton posed = skeleton;
  const bool has_bind_pose = !scene.skins.empty() || scene.clips.empty();
  if (!has_bind_pose) posed.pose = pose_at(scene, scene.clips.data(), 0).world;
  const HumanBones named = bones_by_name(skeleton);
  for (const Skeleton* each : {&skeleton, &std::as_const(posed)}) {
    HumanBones bones = has_limbs(named) ? named : limbs_by_structure(*each);
    if (!has_limbs(bones) || !std::isnormal(leg_length(bones, each->pose))) continue;
    // With no bind pose, a crouch does not show that it is an animal.
    if (!is_upright(bones, each->pose) && (has_bind_pose || each == &skeleton)) continue;
    add_trunk(*each, bones);
    return bones;
  }
  return {};
}

}  // namespace

DVec3 middle_of(const HumanBones& bones, std::span<const Matrix> pose, const std::string& part) {
  return (pose[bones.at("left" + part)][3] + pose[bones.at("right" + part)][3]) / 2.0;
}

double leg_length(const HumanBones& bones, std::span<const Matrix> pose) {
  double sum = 0.0;
  for (const std::string& side : kSides) {
    const DVec4& knee = pose[bones.at(side + "LowerLeg")][3];
    sum += glm::distance(pose[bones.at(side + "UpperLeg")][3], knee) +
           glm::distance(pose[bones.at(side + "Foot")][3], knee);
  }
  return sum / 2;
}

bool is_upright(const HumanBones& bones, std::span<const Matrix> pose) {
  const DVec3 hips = middle_of(bones, pose, "UpperLeg");
  return glm::dot(direction_or(middle_of(bones, pose, "UpperArm") - hips, DVec3(0)),
                  direction_or(hips - middle_of(bones, pose, "Foot"), DVec3(0))) > 0.6;
}

void add_trunk(const Skeleton& skeleton, HumanBones& bones) {
  const Scene& scene = *skeleton.scene;
  const Index head = bones.contains("head") ? bones["head"] : top_of_trunk(skeleton, bones);
  const Index hips = bones["hips"] = find_pelvis(skeleton, bones, head);
  std::vector<Index> trunk = path_down(scene, hips, head);
  // Biped hangs the legs from the spine, and the arms from the neck.
  std::erase_if(trunk, [&](Index bone) {
    return bone == hips || is_at_or_under(scene, bones["leftUpperLeg"], bone);
  });
  const DVec3 pelvis = middle_of(bones, skeleton.pose, "UpperLeg");
  const DVec3 rise = middle_of(bones, skeleton.pose, "UpperArm") - pelvis;
  const Index chest = ancestor_of_both(scene, bones, "UpperArm");
  const bool carries_arms = std::ranges::count(trunk, chest) > 0;
  const Index named_neck = node_of(bones, "neck");
  auto neck = std::ranges::find_if(trunk, [&](Index bone) {
    if (bone == named_neck) return true;
    if (carries_arms) return !is_at_or_under(scene, chest, bone);
    return glm::dot(place_of(skeleton, bone) - pelvis, rise) > glm::dot(rise, rise);
  });
  bones.erase("neck");
  if (neck != trunk.end()) bones["head"] = head;
  if (trunk.end() - neck > 1 && *neck != chest) bones["neck"] = *neck;
  trunk.erase(neck, trunk.end());
  const std::size_t count = std::min(trunk.size(), kSpineBones.size());
  for (std::size_t i = 0; i < count; ++i) {
    bones[kSpineBones[i]] = trunk[i + 1 == count ? trunk.size() - 1 : i * trunk.size() / 2];
  }
}

std::vector<Humanoid> find_humanoids(const Scene& scene) {
  std::vector<Humanoid> humanoids;
  for (Skeleton& skeleton : find_skeletons(scene)) {
    HumanBones bones = recognise(skeleton);
    humanoids.push_back({std::move(skeleton), std::move(bones)});
  }
  return humanoids;
}

}  // namespace clothbake
