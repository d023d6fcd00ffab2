#include "core/pack/weight_track.h"

#include <cmath>
#include <map>
#include <set>

#include "core/scene/pose.h"

namespace clothbake {
namespace {

/// The number of steps that each cubic spline segment is sampled in, besides the frames.
constexpr int kCurveSamples = 8;

/// Returns whether the take leaves out the start of its clip. A loop that begins at the clip's
/// first keyframe does not: before that it holds its first frame, as the clip does.
bool starts_late(const Take& take) {
  const double start = take.times[take.first_written];
  const auto moves_before = [&](const Channel& channel) {
    return channel.times.size() > 1 && channel.times.front() < start - kFrameSlack / take.fps;
  };
  return take.first_written > 0 || (take.clip != nullptr && start > 0 &&
                                    std::ranges::any_of(take.clip->channels, moves_before));
}

bool ends_early(const Take& take) {
  return take.clip != nullptr && take.times.back() < take.clip->duration - kFrameSlack / take.fps;
}

/// Adds the times at which linear keyframes can approximate the channel.
void add_times_of(const Channel& channel, const Take& take, std::set<float>& times) {
  for (std::size_t key = 0; key < channel.times.size(); ++key) {
    const float time = std::max(channel.times[key], 0.0F);
    times.insert(time);
    if (key == 0 || time == 0) continue;
    const float earlier = std::max(channel.times[key - 1], 0.0F);
    if (channel.interpolation == Interpolation::kStep || earlier == time) {
      times.insert(std::nextafter(time, 0.0F));
    }
    for (int i = 1; i < kCurveSamples && channel.interpolation == Interpolation::kCubicSpline;
         ++i) {
      times.insert(earlier + (time - earlier) * static_cast<float>(i) / kCurveSamples);
    }
  }
  if (channel.interpolation != Interpolation::kCubicSpline) return;
  for (const float time : key_times(take, 0.0)) times.insert(time);
}

}  // namespace

std::map<Index, float> weights_at(const WeightTrack& track, float time) {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
  const std::size_t from = std::max<std::size_t>(next, 1) - 1;
  const std::size_t to = std::min(next, track.times.size() - 1);
  const float share =
      from == to ? 0.0F : (time - track.times[from]) / (track.times[to] - track.times[from]);
  std::map<Index, float> weights;
  for (const auto& [target, value] : track.keys[from].weights) weights[target] = value;
  std::map<Index, float> later;
  for (const auto& [target, value] : track.keys[to].weights) later[target] = value;
  for (const auto& [target, value] : later) weights.try_emplace(target, 0.0F);
  // std::lerp stays between its ends, so a weight never rounds to above 1.
  for (auto& [target, value] : weights) value = std::lerp(value, later[target], share);
  return weights;
}

bool is_partial(const Take& take) { return starts_late(take) || ends_early(take); }

WeightTrack cloth_track(const Take& take, std::span<const WeightKey> keys,
                        std::span<const FrameRef> frame_refs) {
  const std::vector<float> times = key_times(take, 0.0);
  const auto frame = static_cast<float>(1 / take.fps);
  WeightTrack track;
  const auto add = [&](float time, WeightKey key) {
    if (!track.times.empty()) time = std::max(time, std::nextafter(track.times.back(), kInfinity));
    track.times.push_back(time);
    track.keys.push_back(std::move(key));
  };
  if (starts_late(take)) add(std::max(times.front() - frame, 0.0F), {});
  for (const WeightKey& key : keys) {
    add(times[frame_refs[key.frame].frame - take.first_written], key);
  }
  if (ends_early(take)) {
    add(std::min(times.back() + frame, static_cast<float>(take.clip->duration)), {});
  }
  return track;
}

WeightTrack with_own_weights(const Scene& scene, Index node, const Take& take, WeightTrack cloth) {
  const auto own = static_cast<Index>(scene.nodes[node].morph_weights.size());
  if (own == 0) return cloth;
  std::set<float> times(cloth.times.begin(), cloth.times.end());
  for (std::size_t i = 0; take.clip != nullptr && i < take.clip->channels.size(); ++i) {
    const Channel& channel = take.clip->channels[i];
    if (channel.node == node && channel.property == Property::kMorphWeights) {
      add_times_of(channel, take, times);
    }
  }
  WeightTrack track{{times.begin(), times.end()}};
  for (const float time : times) {
    std::vector<Weight>& weights = track.keys.emplace_back().weights;
    const Pose pose = pose_at(scene, take.clip, time);
    for (Index i = 0; i < own; ++i) weights.push_back({i, pose.morph_weights[node][i]});
    for (const auto& [target, value] : weights_at(cloth, time)) {
      weights.push_back({own + target, value});
    }
  }
  return track;
}

}  // namespace clothbake
