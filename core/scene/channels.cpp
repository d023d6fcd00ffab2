#include "core/scene/channels.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "core/base/statistics.h"

namespace clothbake {
namespace {

DVec4 part_of(const Transform& transform, Property property) {
  if (property == Property::kRotation) return transform.rotation;
  return {property == Property::kScale ? transform.scale : transform.translation, 0.0};
}

}  // namespace

void add_transform_channels(const Scene& scene, Index node, std::span<const double> times,
                            std::span<const Transform> transforms, Clip& clip) {
  for (const Property property : {Property::kTranslation, Property::kRotation, Property::kScale}) {
    const DVec4 first = part_of(transforms.front(), property);
    const bool is_still = std::ranges::all_of(
        transforms, [&](const Transform& each) { return part_of(each, property) == first; });
    if (is_still && first == part_of(scene.nodes[node].transform, property)) continue;
    Channel& channel = clip.channels.emplace_back(Channel{.node = node, .property = property});
    for (std::size_t key = 0; key < (is_still ? 1 : transforms.size()); ++key) {
      channel.times.push_back(static_cast<float>(times[key]));
      const DVec4 value = part_of(transforms[key], property);
      for (int i = 0; i < (property == Property::kRotation ? 4 : 3); ++i) {
        channel.values.push_back(to_float(value[i]));
      }
    }
  }
}

bool is_moving(const Channel& channel) {
  const std::vector<float>& values = channel.values;
  const std::size_t width = values.size() / channel.times.size();
  for (std::size_t i = width; i < values.size(); ++i) {
    const float first = values[i % width];
    if (std::abs(values[i] - first) > 1e-5F * std::max(1.0F, std::abs(first))) return true;
  }
  return false;
}

std::vector<bool> moving_nodes(const Scene& scene) {
  std::vector<bool> moves(scene.nodes.size(), false);
  for (const Clip& clip : scene.clips) {
    for (const Channel& channel : clip.channels) {
      if (channel.property != Property::kMorphWeights && is_moving(channel)) {
        moves[channel.node] = true;
      }
    }
  }
  return moves;
}

std::vector<double> sampling_times(const Clip& clip) {
  constexpr double kLongestGap = 1 / 59.0;  // Seconds.
  constexpr double kMostSamples = 200'000;
  std::vector<float> keys{static_cast<float>(clip.duration)};
  for (const Channel& channel : clip.channels) {
    if (!std::ranges::includes(keys, channel.times)) {
      std::vector<float> joined;
      std::ranges::set_union(keys, channel.times, std::back_inserter(joined));
      keys = std::move(joined);
    }
  }
  const double least_gap = std::max(1e-3, clip.duration / kMostSamples);
  std::vector<double> times{0.0};
  for (const double key : keys) {
    const double last = times.back();
    if (key < last + least_gap || key > clip.duration + least_gap) continue;
    const double steps = std::ceil((key - last) / std::max(kLongestGap, least_gap));
    for (int step = 1; step < steps; ++step) times.push_back(last + (key - last) * step / steps);
    times.push_back(key);
  }
  return times;
}

double end_of_calibration(const Clip& clip, std::span<const double> times) {
  constexpr float kLeastLeap = 0.5F;  // About 60 degrees, summed over the bones.
  constexpr float kLeapInSteps = 6;
  constexpr double kLongestLeap = 0.1;  // Seconds. A filter may have spread it over some frames.
  std::vector<float> steps(times.size() - 1, 0.0F);
  for (const Channel& channel : clip.channels) {
    if (channel.property != Property::kRotation || channel.times.size() != times.size()) continue;
    for (std::size_t key = 0; key < steps.size(); ++key) {
      const Vec4 from = glm::make_vec4(&channel.values[4 * key]);
      const Vec4 to = glm::make_vec4(&channel.values[4 * key + 4]);
      steps[key] += std::min(glm::distance(from, to), glm::distance(from, -to));
    }
  }
  const float usual = quantile(steps, 0.75);
  if (steps.size() < 2 || steps[0] < std::max(kLeastLeap, kLeapInSteps * usual)) return 0;
  std::size_t key = 1;
  while (key + 1 < steps.size() && steps[key] > 2 * usual && times[key + 1] <= kLongestLeap) ++key;
  return times[key];
}

Clip played_together(const Scene& scene, std::span<const Clip* const> clips) {
  Clip whole{.fps = clips.front()->fps};
  std::map<std::pair<Index, Property>, std::pair<const Channel*, const Clip*>> chosen;
  for (const Clip* clip : clips) {
    whole.name += (whole.name.empty() ? "" : "+") + clip->name;
    whole.duration = std::max(whole.duration, clip->duration);
    whole.motion_start = std::max(whole.motion_start, clip->motion_start);
    std::ranges::copy(clip->caveats, std::back_inserter(whole.caveats));
    for (const Channel& channel : clip->channels) {
      auto& [kept, owner] = chosen[{channel.node, channel.property}];
      if (kept != nullptr && !is_moving(channel)) continue;
      if (kept != nullptr && is_moving(*kept)) {
        fail(Fault::kUsage, "clips {} and {} both move {}; choose one clip for each character",
             in_quotes(owner->name), in_quotes(clip->name),
             in_quotes(scene.nodes[channel.node].name));
      }
      kept = &channel;
      owner = clip;
    }
  }
  for (const auto& [target, source] : chosen) whole.channels.push_back(*source.first);
  return whole;
}

}  // namespace clothbake
