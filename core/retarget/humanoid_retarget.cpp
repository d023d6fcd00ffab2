#include "core/retarget/humanoid_retarget.h"

#include <glm/matrix.hpp>

#include "core/base/cancellation.h"
#include "core/base/noise.h"
#include "core/base/statistics.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"
#include "core/skin/match.h"

namespace clothbake {
namespace {

constexpr DVec3 kUpward(0, 1, 0);

// Heights over the ground, as shares of the leg's length. They were fitted to CMU's captures.
constexpr double kSinking = 0.01;
constexpr double kDeepestDip = 0.2;
constexpr double kPlantedHeight = 0.03;  ///< A foot this low is put right on the ground.
constexpr double kLiftedHeight = 0.14;   ///< From here up, a foot keeps its height.
constexpr double kAirborneHeight = 0.5;  ///< From here up, the hips go by the source's hips alone.
/// A capture whose feet never come this near to the ground of its file is taken to be in the air,
/// unless they stay at one height.
constexpr double kHoveringHeight = 0.25;

constexpr double kSmoothingSeconds = 0.04;

/// Returns the means of `values` over `kSmoothingSeconds` to either side, but not across `cut`.
std::vector<double> smoothed_in_time(std::span<const double> values, std::span<const double> times,
                                     double cut) {
  std::vector<double> means;
  means.reserve(values.size());
  for (const double time : times) {
    // The window narrows at the ends, so that a cycle still closes.
    const double reach = std::min({kSmoothingSeconds, std::abs(time - cut), times.back() - time,
                                   time - times.front()}) +
                         1e-9;
    double sum = 0.0;
    double total = 0.0;
    for (auto each = std::ranges::lower_bound(times, time - reach);
         each != times.end() && *each < time + reach; ++each) {
      const double weight = reach - std::abs(*each - time);
      sum += weight * values[static_cast<std::size_t>(each - times.begin())];
      total += weight;
    }
    means.push_back(sum / total);
  }
  return means;
}

std::vector<Index> spine_of(const HumanBones& bones) {
  std::vector<Index> spine;
  for (const std::string& name : kSpineBones) {
    if (bones.contains(name)) spine.push_back(bones.at(name));
  }
  return spine;
}

}  // namespace

BonePairs pair_bones(const Humanoid& source, const Humanoid& character) {
  const Scene& scene = *character.skeleton.scene;
  const std::vector<Index> twins = namesakes(*source.skeleton.scene, scene);
  BonePairs pairs;
  bool has_same_names = true;
  for (const auto& [name, node] : character.bones) {
    if (source.bones.contains(name)) pairs[node] = source.bones.at(name);
    if (name.ends_with("Arm") || name.ends_with("Leg")) {
      has_same_names = has_same_names && twins[node] == pairs[node];
    }
  }
  // The last bone of each spine carries the arms.
  const std::vector<Index> ours = spine_of(character.bones);
  const std::vector<Index> theirs = spine_of(source.bones);
  for (std::size_t i = 0; i < ours.size() && !theirs.empty(); ++i) {
    pairs[ours[i]] =
        theirs[i + 1 == ours.size() ? theirs.size() - 1 : std::min(i, theirs.size() - 1)];
  }
  for (const Index node : character.skeleton.bones) {
    if (has_same_names && twins[node] != kNoIndex &&
        is_at_or_under(scene, node, character.bones.at("hips"))) {
      pairs.try_emplace(node, twins[node]);
    }
  }
  return pairs;
}

HumanoidRetargeter::HumanoidRetargeter(const Humanoid& source, const Humanoid& character,
                                       const BonePairs& pairs)
    : source_(source),
      character_(character),
      source_rest_(find_rest_pose(source, &character)),
      rest_(find_rest_pose(character)),
      source_soles_(source, source_rest_),
      soles_(character, rest_) {
  const Scene& scene = *character.skeleton.scene;
  std::vector<bool> is_own(scene.nodes.size(), false);
  for (const Index bone : character.skeleton.bones) is_own[bone] = true;
  std::vector<Bone> bones;
  for (const Index node : scene.parents_first) {
    const Index parent = scene.nodes[node].parent;
    if (parent != kNoIndex && is_own[parent]) is_own[node] = true;
    const Matrix above = parent == kNoIndex ? Matrix(1.0) : rest_.world[parent];
    if (!is_own[node] || !std::isnormal(glm::determinant(above))) continue;
    const Node& own = scene.nodes[node];
    const Matrix local = glm::inverse(above) * rest_.world[node];
    const bool is_stored = is_close(local_matrix(own, own.transform), local, 1e-5);
    Bone& bone = bones.emplace_back(Bone{node, is_stored ? own.transform : decompose(local)});
    bone.leader = leader_of(node, pairs);
    if (!pairs.contains(node)) continue;
    bone.source = pairs.at(node);
    bone.correction = glm::conjugate(source_rest_.to_t_pose[bone.source] *
                                     rotation_of(source_rest_.world[bone.source])) *
                      rest_.to_t_pose[node] * rotation_of(rest_.world[node]);
    for (const HumanBone& each : human_bone_table()) {
      if (node_of(character.bones, each.name) != node) continue;
      const auto aim = pairs.find(node_of(character.bones, each.aim));
      if (aim != pairs.end()) std::tie(bone.aim, bone.source_aim) = *aim;
    }
  }
  order_bones(bones);
}

Index HumanoidRetargeter::leader_of(Index node, const BonePairs& pairs) const {
  const Scene& scene = *character_.skeleton.scene;
  const HumanBones& human = character_.bones;
  if (is_at_or_under(scene, human.at("hips"), node)) return kNoIndex;
  for (Index above = scene.nodes[node].parent; above != kNoIndex;
       above = scene.nodes[above].parent) {
    if (pairs.contains(above)) return kNoIndex;
  }
  if (const std::string name = human_name(human, node); !name.empty()) {
    return human_parent(human, name);
  }
  const auto is_under_it = [&](const auto& each) {
    return is_at_or_under(scene, each.second, node);
  };
  if (!character_.skeleton.is_used[node] || std::ranges::any_of(human, is_under_it)) {
    return kNoIndex;
  }
  return std::ranges::min_element(human, {},
                                  [&](const auto& each) {
                                    return glm::distance(rest_.world[each.second][3],
                                                         rest_.world[node][3]);
                                  })
      ->second;
}

void HumanoidRetargeter::order_bones(std::span<const Bone> bones) {
  const Scene& scene = *character_.skeleton.scene;
  std::map<Index, Bone> waiting;
  for (const Bone& bone : bones) waiting[bone.node] = bone;
  const std::function<void(Index)> add = [&](Index node) {
    const auto found = waiting.extract(node);
    if (found.empty()) return;
    add(scene.nodes[node].parent);
    add(found.mapped().leader);
    bones_.push_back(found.mapped());
  };
  for (const Bone& bone : bones) add(bone.node);
}

std::vector<Transform> HumanoidRetargeter::pose(std::span<const Matrix> source,
                                                const Rotation& heading, const DVec3& centre,
                                                std::vector<Matrix>& world) const {
  const Scene& scene = *character_.skeleton.scene;
  const Index hips = character_.bones.at("hips");
  std::vector<Transform> locals;
  locals.reserve(bones_.size());
  for (const Bone& bone : bones_) {
    const Node& node = scene.nodes[bone.node];
    const Matrix above = node.parent == kNoIndex ? Matrix(1.0) : world[node.parent];
    const Matrix& rest = rest_.world[bone.node];
    Transform& local = locals.emplace_back(bone.rest);
    if (bone.leader != kNoIndex) {
      const Transform led = decompose(glm::inverse(above) * world[bone.leader] *
                                      glm::inverse(rest_.world[bone.leader]) * rest);
      local = {led.translation, led.rotation, local.scale};
    }
    if (bone.source != kNoIndex) {
      Rotation turn = heading * rotation_of(source[bone.source]) * bone.correction *
                      glm::conjugate(rotation_of(rest));
      if (bone.aim != kNoIndex) {
        const DVec3 wanted(source[bone.source_aim][3] - source[bone.source][3]);
        turn =
            rotation_between(turn * DVec3(rest_.world[bone.aim][3] - rest[3]), heading * wanted) *
            turn;
      }
      local.rotation = decompose(glm::inverse(above) * glm::mat4_cast(turn) * rest).rotation;
      if (bone.node == hips) {
        const DVec3 arm = DVec3(rest[3]) - hip_centre(character_.bones, rest_.world);
        local.translation = transform_point(glm::inverse(above), centre + turn * arm);
      }
    }
    world[bone.node] = above * local_matrix(node, local);
  }
  return locals;
}

// The motion keeps its own up axis and its direction against the way that the source faces at rest.
Rotation HumanoidRetargeter::heading_of(std::span<const std::vector<Matrix>> poses) const {
  DVec3 rise(0.0);
  for (const std::vector<Matrix>& each : poses) {
    rise += middle_of(source_.bones, each, "UpperArm") - middle_of(source_.bones, each, "Foot");
  }
  const auto if_up_is = [](const DVec3& up, const Rotation& facing, double least) {
    return glm::dot(facing * kUpward, up) > least ? std::optional(facing) : std::nullopt;
  };
  std::optional<Rotation> theirs = if_up_is(kUpward, source_rest_.facing, 0.999);
  if (!theirs && !source_rest_.is_guessed) {
    theirs = if_up_is(direction_or(rise, kUpward), source_rest_.facing, 0.7);
  }
  return if_up_is(kUpward, rest_.facing, 0.999).value_or(kNoRotation) *
         glm::conjugate(theirs.value_or(kNoRotation));
}

std::vector<DVec3> HumanoidRetargeter::hip_path(const Clip& original, std::span<const double> times,
                                                const Rotation& heading) const {
  const Scene& scene = *source_.skeleton.scene;
  const DVec3 up = glm::conjugate(heading) * kUpward;
  const double leg = leg_length(source_.bones, source_rest_.world);
  const double scale = leg_length(character_.bones, rest_.world) / leg;
  const DVec3 start = hip_centre(source_.bones, source_rest_.world);
  const DVec3 home = hip_centre(character_.bones, rest_.world);

  std::vector<DVec3> path;
  std::vector<float> feet;    // The height of the source's lower foot.
  std::vector<double> drops;  // How far the character's lower foot is under its hips.
  std::vector<Matrix> world = rest_.world;
  for (const double time : times) {
    throw_if_cancelled();
    const std::vector<Matrix> source = pose_at(scene, &original, time).world;
    path.push_back(heading * hip_centre(source_.bones, source));
    feet.push_back(static_cast<float>(source_soles_.lowest(source, up)));
    pose(source, heading, DVec3(0), world);
    drops.push_back(-soles_.lowest(world, kUpward));
  }

  // A capture's floor is only roughly at 0, and a model's is where it stands at rest.
  const bool is_model = !scene.mesh_nodes.empty() || !scene.avatar.human_bones.empty();
  const double stated = is_model ? source_soles_.lowest(source_rest_.world, up) : 0.0;
  const double touched = quantile(feet, 0.1);
  const bool is_steady = quantile(feet, 0.3) - touched < kPlantedHeight * leg;
  const bool is_hovering = is_model ? std::abs(touched - stated) > kLiftedHeight / 2 * leg
                                    : touched > stated + kHoveringHeight * leg && !is_steady;
  const double floor = is_hovering ? stated : touched;

  const double ground = soles_.lowest(rest_.world, kUpward);
  std::vector<double> lifts;
  std::vector<double> least_lifts;  // Smoothing must not let a planted foot sink into the ground.
  for (std::size_t i = 0; i < times.size(); ++i) {
    // A foot that dips a little under the floor is an error of the capture or the animator.
    const double rise = (feet[i] - floor) / leg;
    const double height = std::max({rise, -rise - kDeepestDip, 0.0});
    const double kept = smoothstep((height - kPlantedHeight) / (kLiftedHeight - kPlantedHeight));
    const double hips = scale * (path[i].y - floor);
    path[i] = home + scale * (path[i] - heading * start);
    path[i].y = ground + hips;
    const double by_feet = scale * (feet[i] - floor) * kept + drops[i];
    lifts.push_back((by_feet - hips) *
                    smoothstep((kAirborneHeight - height) / (kAirborneHeight - kLiftedHeight)));
    least_lifts.push_back(height < kPlantedHeight ? lifts.back() - kSinking * leg * scale
                                                  : -kDoubleInfinity);
  }
  lifts = smoothed_in_time(lifts, times, original.motion_start);
  for (std::size_t i = 0; i < times.size(); ++i) path[i].y += std::max(lifts[i], least_lifts[i]);
  return path;
}

void HumanoidRetargeter::add_channels(const Clip& original, Clip& clip) const {
  const Scene& scene = *source_.skeleton.scene;
  std::vector<std::vector<Matrix>> glimpses;
  for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    glimpses.push_back(pose_at(scene, &original, share * original.duration).world);
  }
  const Rotation heading = heading_of(glimpses);
  const std::vector<double> times = sampling_times(original);
  const std::vector<DVec3> path = hip_path(original, times, heading);

  std::vector<std::vector<Transform>> tracks(bones_.size());
  std::vector<Matrix> world = rest_.world;
  for (std::size_t key = 0; key < times.size(); ++key) {
    throw_if_cancelled();
    const std::vector<Transform> locals =
        pose(pose_at(scene, &original, times[key]).world, heading, path[key], world);
    for (std::size_t i = 0; i < bones_.size(); ++i) {
      const bool moves = bones_[i].source != kNoIndex || bones_[i].leader != kNoIndex;
      if (moves || key == 0) tracks[i].push_back(locals[i]);
    }
  }
  for (std::size_t i = 0; i < bones_.size(); ++i) {
    add_transform_channels(*character_.skeleton.scene, bones_[i].node, times, tracks[i], clip);
  }
}

}  // namespace clothbake
