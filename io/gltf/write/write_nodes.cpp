#include "io/gltf/write/write_nodes.h"

#include <algorithm>
#include <map>

#include "core/base/numbers.h"
#include "io/gltf/constants.h"

namespace clothbake::gltf {
namespace {

template <class Vector>
Json numbers_json(const Vector& vector) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  Json list;
  for (int i = 0; i < Vector::length(); ++i) {
    list.push_back(std::isnan(vector[i]) ? 0.0 : std::clamp(vector[i], -kLargest, kLargest));
  }
  return list;
}

/// Normalises quaternion keys. Quantised ones are a little off, and not every player corrects that.
void normalise_rotations(std::span<float> values) {
  for (std::size_t i = 0; i + 4 <= values.size(); i += 4) {
    const float length = glm::length(Vec4(values[i], values[i + 1], values[i + 2], values[i + 3]));
    for (float& value : values.subspan(i, 4)) value /= length > 0 ? length : 1.0F;
  }
}

}  // namespace

Json node_json(const std::string& name, const Transform& transform) {
  const Transform none;
  Json json{{"name", name}};
  if (transform.translation != none.translation) {
    json["translation"] = numbers_json(transform.translation);
  }
  if (transform.rotation != none.rotation) {
    json["rotation"] = numbers_json(glm::normalize(transform.rotation));
  }
  if (transform.scale != none.scale) json["scale"] = numbers_json(transform.scale);
  return json;
}

void copy_visibility(const Node& node, Json& json) {
  if (node.is_hidden) json["extensions"][kVisibility]["visible"] = false;
}

void add_helper(const Scene& scene, Assembler& out) {
  Json& json = out.json();
  const auto helper = static_cast<Index>(json["nodes"].size());
  const auto child = std::ranges::find(scene.nodes, helper, &Node::parent) - scene.nodes.begin();
  const auto replace_in = [&](Json& holder, const char* list) {
    if (holder.contains(list)) {
      std::replace(holder[list].begin(), holder[list].end(), Json(child), Json(helper));
    }
  };
  for (Json& node : json["nodes"]) replace_in(node, "children");
  for (std::size_t i = 0; i < member(json, "scenes").size(); ++i) {
    replace_in(json["scenes"][i], "nodes");
  }
  out.add("nodes", {{"name", scene.nodes[helper].name}, {"children", {child}}});
}

Json skin_json(const Skin& skin, Assembler& out) {
  std::vector<float> numbers;
  for (const Matrix& matrix : skin.inverse_bind_matrices) {
    for (int column = 0; column < 4; ++column) {
      for (int row = 0; row < 3; ++row) numbers.push_back(to_float(matrix[column][row]));
      numbers.push_back(column == 3 ? 1.0F : 0.0F);
    }
  }
  // The matrices may not share a view with other data.
  Json accessor = describe(kFloat, "MAT4", skin.joints.size());
  accessor["bufferView"] = out.add_view(bytes_of(numbers));
  return {{"joints", skin.joints}, {"inverseBindMatrices", out.add("accessors", accessor)}};
}

std::size_t add_sampler(std::size_t input, std::size_t output, Interpolation interpolation,
                        Json& animation) {
  Json& sampler = animation["samplers"].emplace_back(Json{{"input", input}, {"output", output}});
  if (interpolation != Interpolation::kLinear) {
    sampler["interpolation"] = kInterpolationNames[static_cast<std::size_t>(interpolation)];
  }
  return animation["samplers"].size() - 1;
}

void add_channel(std::size_t sampler, std::size_t node, Property property, Json& animation) {
  animation["channels"].push_back(
      {{"sampler", sampler},
       {"target", {{"node", node}, {"path", kPropertyNames[static_cast<std::size_t>(property)]}}}});
}

void add_channels(const Clip& clip, Assembler& out, Json& animation) {
  const auto end = static_cast<float>(clip.duration);
  bool reaches_end = std::ranges::any_of(
      clip.channels, [&](const Channel& channel) { return channel.times.back() >= end; });
  std::map<std::vector<float>, std::size_t> inputs;
  for (Channel channel : clip.channels) {
    const std::size_t width = channel.values.size() / channel.times.size();
    if (channel.times.size() == 1 && end > 0) channel.times = {0};
    if (!std::exchange(reaches_end, true) || (channel.times.size() == 1 && end > 0)) {
      channel.times.push_back(end);
      while (channel.values.size() < channel.times.size() * width) {
        channel.values.push_back(channel.values[channel.values.size() - width]);
      }
    }
    if (channel.property == Property::kRotation &&
        channel.interpolation != Interpolation::kCubicSpline) {
      normalise_rotations(channel.values);
    }
    const auto [input, is_new] = inputs.try_emplace(channel.times);
    if (is_new) input->second = add_times(channel.times, out);
    const std::size_t channels =
        std::array<std::size_t, 4>{3, 4, 3, 1}[static_cast<std::size_t>(channel.property)];
    const std::size_t output =
        out.add_accessor(describe(kFloat, vector_type(channels), channel.values.size() / channels),
                         bytes_of(channel.values));
    add_channel(add_sampler(input->second, output, channel.interpolation, animation), channel.node,
                channel.property, animation);
  }
}

std::size_t add_times(std::span<const float> times, Assembler& out) {
  Json accessor = describe(kFloat, "SCALAR", times.size());
  accessor["min"] = {times.front()};
  accessor["max"] = {times.back()};
  return out.add_accessor(accessor, bytes_of(times));
}

}  // namespace clothbake::gltf
