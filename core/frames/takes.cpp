#include "core/frames/takes.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// The longest take in seconds. The cloth is stepped through all of it, however few frames it has.
constexpr double kLongestTake = 36'000.0;

/// Returns the time of the clip's first key. Channels with a single key are constants, and are
/// ignored.
double first_key(const Clip* clip) {
  if (clip == nullptr) return 0.0;
  double first = clip->duration;
  for (const Channel& channel : clip->channels) {
    if (channel.times.size() > 1) first = std::min<double>(first, channel.times.front());
  }
  return first < clip->duration ? std::max(first, 0.0) : 0.0;
}

}  // namespace

Take plan_take(const Clip* clip, const Timing& timing) {
  const double fps = timing.fps.value_or(clip != nullptr ? clip->fps.value_or(kDefaultFrameRate)
                                                         : kDefaultFrameRate);
  Take take{.clip = clip, .name = clip != nullptr ? clip->name : "pose", .fps = fps, .times = {}};
  const double duration = timing.duration.value_or(clip != nullptr ? clip->duration : 0.0);
  const double begin = timing.loops ? std::min(first_key(clip), duration) : 0.0;
  double last = std::ceil((duration - begin) * fps - kFrameSlack);
  if (timing.end && (duration - *timing.end) * fps > kFrameSlack) {
    last = std::floor(std::max(*timing.end - begin, 0.0) * fps + kFrameSlack);
  }
  if (last >= kMostFrames || std::min(last / fps, duration) > kLongestTake) {
    fail(timing.duration ? Fault::kUsage : Fault::kInput,
         "clip {} lasts {:g} s, which at {:g} fps is past the limit of {} frames or {:g} s; "
         "lower --fps, or set --end",
         in_quotes(take.name), duration, fps, kMostFrames, kLongestTake);
  }
  for (int frame = 0; frame <= static_cast<int>(last); ++frame) {
    take.times.push_back(std::min(begin + frame / fps, duration));
  }
  const auto first = std::ranges::lower_bound(take.times, timing.start - kFrameSlack / fps);
  if (first == take.times.end()) {
    fail(Fault::kUsage, "clip {} has no frame from --start {:g} on: its last is at {:g} s",
         in_quotes(take.name), timing.start, take.times.back());
  }
  take.loops = timing.loops;
  if (take.loops) {
    take.times.erase(take.times.begin(), first);
    return take;
  }
  take.first_written = static_cast<std::size_t>(first - take.times.begin());
  return take;
}

std::vector<std::size_t> chosen_clips(const Scene& scene, const Timing& timing) {
  const std::vector<std::string> names = clip_names(scene);
  if (!timing.clips.empty()) return find_all_names(timing.clips, names, "clip");
  if (names.size() > 1) {
    fail(Fault::kUsage, "there are {} clips; choose with --clip NAME (or '*' for all) from {}",
         names.size(), listed(names));
  }
  std::vector<std::size_t> only(names.size(), 0);
  return only;
}

std::vector<Take> plan_takes(const Scene& scene, const Timing& timing) {
  std::vector<Take> takes;
  for (const std::size_t clip : chosen_clips(scene, timing)) {
    takes.push_back(plan_take(&scene.clips[clip], timing));
  }
  if (takes.empty()) takes.push_back(plan_take(nullptr, timing));
  return takes;
}

}  // namespace clothbake
