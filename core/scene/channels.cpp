#include "core/scene/channels.h"

#include <algorithm>

#include "core/base/numbers.h"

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

}  // namespace clothbake
