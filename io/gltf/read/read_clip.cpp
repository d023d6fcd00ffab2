#include "io/gltf/read/read_clip.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"

namespace clothbake::gltf {
namespace {

std::optional<Property> property_named(const std::string& path) {
  const auto* found = std::ranges::find(kPropertyNames, path);
  if (found == kPropertyNames.end()) return std::nullopt;
  return static_cast<Property>(found - kPropertyNames.begin());
}

Interpolation interpolation_named(const std::string& name) {
  const auto* found = std::ranges::find(kInterpolationNames, name);
  if (found != kInterpolationNames.end()) {
    return static_cast<Interpolation>(found - kInterpolationNames.begin());
  }
  fail(Fault::kInput, "its interpolation {} is unknown; export the file again", in_quotes(name));
}

Channel read_channel(const Document& document, const tinygltf::AnimationSampler& sampler,
                     Index node, Property property, std::size_t morph_targets) {
  const bool is_weights = property == Property::kMorphWeights;
  const std::size_t width = property == Property::kRotation ? 4 : 3;
  Channel channel{node, property, interpolation_named(sampler.interpolation),
                  read_floats(document, sampler.input, 1),
                  read_floats(document, sampler.output, is_weights ? 1 : width)};
  if (!std::ranges::is_sorted(channel.times)) {
    fail(Fault::kInput, "its key times (accessors[{}]) go backwards; export the file again",
         sampler.input);
  }
  const std::size_t sets = channel.interpolation == Interpolation::kCubicSpline ? 3 : 1;
  const std::size_t needed = channel.times.size() * sets * (is_weights ? morph_targets : width);
  if (channel.values.size() != needed) {
    fail(Fault::kInput,
         "its {} keys need {} numbers, but accessors[{}] has {}; export the file again",
         channel.times.size(), needed, sampler.output, channel.values.size());
  }
  return channel;
}

}  // namespace

Clip read_clip(const Document& document, std::size_t index, std::span<const Node> nodes,
               Warnings& warnings) {
  const tinygltf::Animation& source = document.model.animations[index];
  Clip clip{.name = clip_name(source.name, index)};
  // tinygltf drops the channels that name no node.
  bool is_whole = source.channels.size() == document.json["animations"][index]["channels"].size();
  for (const tinygltf::AnimationChannel& each : source.channels) {
    const std::optional<Property> property = property_named(each.target_path);
    is_whole = is_whole && property && each.target_node >= 0;
    if (!property || each.target_node < 0) continue;
    const Node& node = at(nodes, each.target_node);
    if (property == Property::kMorphWeights && node.morph_weights.empty()) continue;

    Channel channel = within(
        fmt::format("clip {}, {} of node {}", in_quotes(clip.name), each.target_path,
                    in_quotes(node.name)),
        [&] {
          if (each.sampler >= std::ssize(source.samplers)) {
            fail(Fault::kInput, "its sampler is {}, but the clip has {}; export the file again",
                 each.sampler, source.samplers.size());
          }
          return read_channel(document, at(source.samplers, each.sampler),
                              static_cast<Index>(each.target_node), *property,
                              node.morph_weights.size());
        });
    if (channel.times.empty()) continue;
    clip.duration = std::max<double>(clip.duration, channel.times.back());
    clip.channels.push_back(std::move(channel));
  }
  if (!is_whole) {
    warnings.add(
        "{}: channels that animate anything but a node's transform or morph weights are left out",
        document.path.string());
  }
  return clip;
}

std::string clip_name(const std::string& own, std::size_t index) {
  return own.empty() ? fmt::format("animation_{}", index) : own;
}

}  // namespace clothbake::gltf
