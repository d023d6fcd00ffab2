#include "io/gltf/read/read_clip.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/normalise.h"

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

/// Returns one channel for all of a node's morph weights. `singles` has the channels of those that
/// are animated, with the index of the morph target in place of a node.
Channel joined_weights(Index node, std::span<const float> stored, Clip singles) {
  Scene targets;
  for (const float weight : stored) {
    targets.parents_first.push_back(static_cast<Index>(targets.nodes.size()));
    targets.nodes.push_back({.morph_weights = {weight}});
  }
  for (const Channel& channel : singles.channels) {
    singles.duration = std::max<double>(singles.duration, channel.times.back());
  }
  const bool steps = std::ranges::all_of(singles.channels, [](const Channel& channel) {
    return channel.interpolation == Interpolation::kStep;
  });
  Channel joined{node, Property::kMorphWeights,
                 steps ? Interpolation::kStep : Interpolation::kLinear};
  for (const double time : sampling_times(singles)) {
    joined.times.push_back(static_cast<float>(time));
    for (const std::vector<float>& weight : pose_at(targets, &singles, time).morph_weights) {
      joined.values.push_back(weight[0]);
    }
  }
  return joined;
}

std::string target_text(const Json& channel) {
  const std::string pointer = pointer_of(channel);
  return pointer.empty() ? channel["target"]["path"].get<std::string>() : pointer;
}

}  // namespace

Clip read_clip(const Document& document, std::size_t index, std::span<const Node> nodes,
               Warnings& warnings) {
  const tinygltf::Animation& source = document.model.animations[index];
  Clip clip{.name = clip_name(source.name, index)};
  const auto read = [&](const Json& channel, Index node, Property property, std::size_t targets) {
    return within(
        fmt::format("clip {}, {} of node {}", in_quotes(clip.name),
                    kPropertyNames[static_cast<std::size_t>(property)],
                    in_quotes(nodes[node].name)),
        [&] {
          const std::size_t sampler = channel["sampler"];
          if (sampler >= source.samplers.size()) {
            fail(Fault::kInput, "its sampler is {}, but the clip has {}; export the file again",
                 sampler, source.samplers.size());
          }
          return read_channel(document, source.samplers[sampler], node, property, targets);
        });
  };
  std::map<Index, Clip> single_weights;
  std::vector<std::string> left_out;
  for (const Json& each : document.json["animations"][index]["channels"]) {
    const Json& target = each["target"];
    const std::optional<Property> property = property_named(target["path"]);
    const std::optional<PointedWeight> weight = pointed_weight(each);
    if (property && target.contains("node")) {
      const std::size_t targets = nodes[target["node"]].morph_weights.size();
      if (property == Property::kMorphWeights && targets == 0) continue;
      Channel channel = read(each, target["node"], *property, targets);
      if (!channel.times.empty()) clip.channels.push_back(std::move(channel));
    } else if (weight && weight->node < nodes.size() &&
               weight->target < nodes[weight->node].morph_weights.size()) {
      Channel channel = read(each, weight->node, Property::kMorphWeights, 1);
      channel.node = weight->target;
      if (!channel.times.empty()) single_weights[weight->node].channels.push_back(channel);
    } else {
      left_out.push_back(target_text(each));
    }
  }
  for (auto& [node, singles] : single_weights) {
    clip.channels.push_back(joined_weights(node, nodes[node].morph_weights, std::move(singles)));
  }
  for (const Channel& channel : clip.channels) {
    clip.duration = std::max<double>(clip.duration, channel.times.back());
  }
  if (!left_out.empty()) {
    warnings.add(
        "{}: clip {}: channels that animate anything but a node's transform or morph weights are "
        "left out: {}",
        document.path.string(), in_quotes(clip.name), listed(left_out));
  }
  return clip;
}

std::string clip_name(const std::string& own, std::size_t index) {
  return own.empty() ? fmt::format("animation_{}", index) : own;
}

}  // namespace clothbake::gltf
