#include "io/fbx/layers.h"

#include <set>

#include "core/base/portable_math.h"

namespace clothbake::fbx {
namespace {

/// Returns `scale` to the power `share`, with its signs kept.
DVec3 share_of_scale(DVec3 scale, double share) {
  if (share == 1) return scale;
  for (int i = 0; i < 3; ++i) {
    scale[i] = share == 0 ? 1 : std::copysign(portable::pow(std::abs(scale[i]), share), scale[i]);
  }
  return scale;
}

Rotation between(const Rotation& from, const Rotation& to, double share) {
  return to_rotation(slerp(to_vector(from), to_vector(to), share));
}

bool is_switched_on(const Object& layer, const char* name) {
  return whole_property(layer, name, 0) != 0;
}

}  // namespace

LayerStack::LayerStack(File& file, const Object& stack, const Hierarchy& hierarchy,
                       std::span<const BlendChannel> blends) {
  std::set<std::pair<const Object*, std::string_view>> sliders;
  for (const BlendChannel& each : blends) sliders.emplace(each.object, each.property);
  const std::vector<const Object*> layers = parts_of(stack, "AnimationLayer");
  const bool has_solo =
      std::ranges::any_of(layers, [](const Object* each) { return is_switched_on(*each, "Solo"); });
  for (const Object* layer : layers) {
    const bool is_base = layer == layers.front();
    if (is_switched_on(*layer, "Mute") ||
        (has_solo && !is_base && !is_switched_on(*layer, "Solo"))) {
      continue;
    }
    add_layer(file, *layer, is_base);
    for (const Object* node : parts_of(*layer, "AnimationCurveNode")) {
      for (const Connection& target : node->owners) {
        file.budget().spend(1, sizeof(CurveNode));
        const bool is_slider = sliders.contains({target.other, target.property});
        if (is_slider || (hierarchy.node_of.contains(target.other) &&
                          std::ranges::count(kPlacementProperties, target.property) > 0)) {
          add_curves(file, *node, target, is_slider);
        }
      }
    }
  }
}

LayerStack::CurveNode LayerStack::read_node(File& file, const Object& node,
                                            std::span<const std::string> names,
                                            const DVec3& fallback) {
  CurveNode result{fallback};
  for (std::size_t i = 0; i < names.size(); ++i) {
    double& constant = result.constants[static_cast<int>(i)];
    constant = number_property(node, names[i], constant);
    const auto found = std::ranges::find(node.parts, names[i], &Connection::property);
    if (found == node.parts.end()) continue;
    Curve curve(file, *found->other);
    if (!curve.times().empty()) result.curves[i] = std::move(curve);
  }
  return result;
}

DVec3 LayerStack::value_at(const CurveNode& node, double time) {
  DVec3 value = node.constants;
  for (int i = 0; const std::optional<Curve>& curve : node.curves) {
    if (curve) value[i] = curve->at(time);
    ++i;
  }
  return value;
}

void LayerStack::add_layer(File& file, const Object& layer, bool is_base) {
  Layer& own = layers_.emplace_back();
  if (is_base) return;
  const std::int64_t mode = whole_property(layer, "BlendMode", 0);
  if (mode == 0 || mode == 2) own.blend = static_cast<Blend>(mode);
  own.composes_rotations = !is_switched_on(layer, "RotationAccumulationMode");
  own.composes_scales = !is_switched_on(layer, "ScaleAccumulationMode");
  own.weight.constants.x = number_property(layer, "Weight", 100);
  const auto animated = std::ranges::find(layer.parts, "Weight", &Connection::property);
  if (animated == layer.parts.end()) return;
  own.weight =
      read_node(file, *animated->other, std::array{std::string("d|Weight")}, own.weight.constants);
}

void LayerStack::add_curves(File& file, const Object& node, const Connection& target,
                            bool is_slider) {
  Contributions& own = objects_[target.other][target.property];
  if (!own.empty() && own.back().first + 1 == layers_.size()) return;
  DVec3 fallback(target.property == kPlacementProperties[kScaling] ? 1 : 0);
  if (!is_slider && layers_.back().blend != Blend::kAdditive) {
    fallback = vector_property(*target.other, target.property, fallback);
  }
  const std::vector<std::string> names = is_slider
                                             ? std::vector{"d|" + std::string(target.property)}
                                             : std::vector<std::string>{"d|X", "d|Y", "d|Z"};
  own.emplace_back(layers_.size() - 1, read_node(file, node, names, fallback));
}

std::vector<const Curve*> LayerStack::curves() const {
  std::vector<const Curve*> all;
  const auto add = [&](const CurveNode& node) {
    for (const std::optional<Curve>& curve : node.curves) {
      if (curve) all.push_back(&*curve);
    }
  };
  for (const Layer& layer : layers_) add(layer.weight);
  for (const auto& [object, properties] : objects_) {
    for (const auto& [name, own] : properties) {
      for (const auto& [layer, node] : own) add(node);
    }
  }
  return all;
}

DVec3 LayerStack::blended(const Contributions& own, std::string_view name, DVec3 stored,
                          std::size_t rotation_order, double time) const {
  DVec3& result = stored;
  for (const auto& [index, node] : own) {
    const Layer& layer = layers_[index];
    const DVec3 value = value_at(node, time);
    const double weight = std::clamp(value_at(layer.weight, time).x / 100, 0.0, 1.0);
    const bool adds = layer.blend == Blend::kAdditive;
    const double kept = adds ? 1 : 1 - weight;
    if (layer.blend == Blend::kOverride) {
      result = value;
    } else if (layer.composes_rotations && name == kPlacementProperties[kRotation]) {
      const Rotation below = euler_rotation(result, rotation_order);
      const Rotation above = euler_rotation(value, rotation_order);
      result = euler_angles(between(below, adds ? below * above : above, weight), rotation_order);
    } else if (layer.composes_scales && name == kPlacementProperties[kScaling]) {
      result = share_of_scale(result, kept) * share_of_scale(value, weight);
    } else {
      result = result * kept + value * weight;
    }
  }
  return result;
}

Placement LayerStack::placement_at(const Object& model, Placement stored, double time) const {
  for (const auto& [name, own] : objects_.at(&model)) {
    const auto* found = std::ranges::find(kPlacementProperties, name);
    if (found == kPlacementProperties.end()) continue;
    DVec3& part = stored.parts[static_cast<std::size_t>(found - kPlacementProperties.begin())];
    part = blended(own, name, part, stored.rotation_order, time);
  }
  return stored;
}

double LayerStack::percent_at(const BlendChannel& slider, double time) const {
  const auto& properties = objects_.at(slider.object);
  const auto found = properties.find(slider.property);
  return found == properties.end() ? slider.percent
                                   : blended(found->second, {}, DVec3(slider.percent), 0, time).x;
}

}  // namespace clothbake::fbx
