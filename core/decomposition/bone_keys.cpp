#include "core/decomposition/bone_keys.h"

#include <glm/matrix.hpp>

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

constexpr double kSkinKeysASecond = 15;
constexpr double kMostSkinKeys = 10'000;

// Shares of the garment's size.
constexpr float kUnseenStray = 0.004F;
constexpr float kWidestLoopGap = 0.002F;

/// Returns times from `first` to `last`, both included, at which bones are to follow the skin.
std::vector<double> skin_key_times(double first, double last) {
  const auto steps = static_cast<int>(
      std::clamp(std::ceil((last - first) * kSkinKeysASecond), 0.0, kMostSkinKeys));
  std::vector<double> times{first};
  for (int i = 1; i <= steps; ++i) times.push_back(first + (last - first) * i / steps);
  return times;
}

}  // namespace

BoneKeyer::Key BoneKeyer::key_for(ExampleFrame frame) const {
  solver_.solve(kSweepsForAKey, frame);
  Key key;
  key.reserve(bones_.size());
  for (const NewBone& bone : bones_) {
    const Matrix parent(frame.bones[bone.parent]);
    const Matrix own(frame.bones[points_.rest().given_bones + key.size()]);
    key.push_back(std::isnormal(glm::determinant(parent))
                      ? decompose(points_.given_bones()[bone.parent].inverse_bind *
                                  glm::inverse(parent) * own * bone.centring)
                      : bone.rest);
  }
  return key;
}

bool BoneKeyer::strays_at_rest(ExampleFrame frame) const {
  const RestPoints& rest = points_.rest();
  for (const NewBone& bone : bones_) frame.bones.push_back(frame.bones[bone.parent]);
  double sum = 0.0;
  for (std::size_t i = 0; i < rest.places.size(); ++i) {
    const Vec3 place = skinned_point(rest.places[i], decomposition_.weights[i], frame.bones);
    sum += squared_length(place - frame.points[i]);
  }
  return std::sqrt(sum / static_cast<double>(rest.places.size())) >
         kUnseenStray * diagonal(bounds_of(rest.places));
}

void BoneKeyer::key_baked_clip(const BakedClip& baked, Clip& tracks) const {
  constexpr double kGap = 1 / kSkinKeysASecond / 2;
  const double end = baked.clip == nullptr ? 0 : baked.clip->duration;
  std::vector<double> times;
  if (baked.times.front() > 2 * kGap) times = skin_key_times(0, baked.times.front() - kGap);
  const std::size_t first = times.size();
  times.insert(times.end(), baked.times.begin(), baked.times.end());
  if (baked.times.back() < end - 2 * kGap) {
    std::ranges::copy(skin_key_times(baked.times.back() + kGap, end), std::back_inserter(times));
  }

  throw_if_cancelled();
  std::vector<Key> keys(times.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = key_for(i >= first && i - first < baked.times.size()
                          ? points_.baked_frame(baked, i - first)
                          : points_.skinned_frame(pose_at(scene_, baked.clip, times[i])));
  }
  const std::size_t last = baked.times.size() - 1;
  const float widest = kWidestLoopGap * diagonal(bounds_of(points_.rest().places));
  if (baked.loops &&
      std::ranges::equal(
          points_.baked_frame(baked, 0).points, points_.baked_frame(baked, last).points,
          [&](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < widest; })) {
    keys[first + last] = keys[first];
  }
  add_tracks(times, keys, tracks);
}

void BoneKeyer::key_other_clip(const Clip& clip, Clip& tracks) const {
  throw_if_cancelled();
  const std::vector<double> times = skin_key_times(0, clip.duration);
  const auto frame_at = [&](double time) {
    return points_.skinned_frame(pose_at(scene_, &clip, time));
  };
  if (std::ranges::none_of(times, [&](double time) { return strays_at_rest(frame_at(time)); })) {
    return;
  }
  std::vector<Key> keys(times.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = key_for(frame_at(times[i]));
  add_tracks(times, keys, tracks);
}

std::vector<std::size_t> BoneKeyer::needed_keys(std::span<const double> times,
                                                std::span<const Key> keys) const {
  constexpr std::size_t kLongestRun = 8;
  const double reach = diagonal(bounds_of(points_.rest().places)) /
                       std::sqrt(static_cast<double>(2 * bones_.size() + 2));
  const auto is_restored = [&](std::size_t from, std::size_t key, std::size_t to) {
    const double share = (times[key] - times[from]) / (times[to] - times[from]);
    for (std::size_t i = 0; i < bones_.size(); ++i) {
      const auto& [a, own, b] = std::tie(keys[from][i], keys[key][i], keys[to][i]);
      const DVec4 turn = glm::normalize(slerp(a.rotation, b.rotation, share));
      const double miss =
          glm::distance(glm::mix(a.translation, b.translation, share), own.translation) /
              std::abs(bones_[i].rest.scale.x) +
          2 * reach * std::min(length(turn - own.rotation), length(turn + own.rotation)) +
          reach * glm::distance(glm::mix(a.scale, b.scale, share), own.scale);
      if (!(miss < decomposition_.key_slack)) return false;
    }
    return true;
  };
  std::vector<std::size_t> needed{0};
  for (std::size_t last = 1; last < keys.size(); ++last) {
    bool may_go = last + 1 < keys.size() && last < needed.back() + kLongestRun;
    for (std::size_t key = needed.back() + 1; key <= last && may_go; ++key) {
      may_go = is_restored(needed.back(), key, last + 1);
    }
    if (!may_go) needed.push_back(last);
  }
  return needed;
}

void BoneKeyer::add_tracks(std::span<const double> times, std::span<const Key> keys,
                           Clip& tracks) const {
  const std::vector<std::size_t> needed = needed_keys(times, keys);
  for (std::size_t index = 0; index < bones_.size(); ++index) {
    const NewBone& bone = bones_[index];
    std::array channels{Channel{bone.node, Property::kTranslation},
                        Channel{bone.node, Property::kRotation},
                        Channel{bone.node, Property::kScale}};
    DVec4 previous = bone.rest.rotation;
    bool scales = false;
    for (const std::size_t key : needed) {
      const auto time = static_cast<float>(times[key]);
      if (key > 0 && time <= channels[0].times.back()) continue;
      const auto& [translation, rotation, scale] = keys[key][index];
      previous = glm::dot(previous, rotation) < 0 ? -rotation : rotation;
      scales = scales || glm::distance(scale, bone.rest.scale) > 1e-3 * length(bone.rest.scale);
      const std::array values{Vec4(translation, 0), Vec4(previous), Vec4(scale, 0)};
      for (std::size_t i = 0; i < channels.size(); ++i) {
        channels[i].times.push_back(time);
        std::copy_n(&values[i].x, i == 1 ? 4 : 3, std::back_inserter(channels[i].values));
      }
    }
    std::move(channels.begin(), channels.end() - (scales ? 0 : 1),
              std::back_inserter(tracks.channels));
  }
}

}  // namespace clothbake
