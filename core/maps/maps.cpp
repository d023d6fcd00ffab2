#include "core/maps/maps.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/portable_math.h"
#include "core/geometry/surface_distance.h"
#include "core/maps/attached.h"

namespace clothbake {
namespace {

float to_srgb(float linear) {
  if (linear <= 0.0031308F) return 12.92F * linear;
  return static_cast<float>(1.055 * portable::pow(linear, 1 / 2.4) - 0.055);
}

const Attribute& find_attribute(const Canvas& canvas, const std::string& name) {
  std::vector<std::string> names;
  for (const Attribute& attribute : mesh_of(canvas).attributes) {
    if (attribute.name == name) return attribute;
    names.push_back(attribute.name);
  }
  fail(Fault::kUsage, "mesh {} has no attribute named {}; {}", in_quotes(name_of(canvas)),
       in_quotes(name), suggestion(name, names));
}

}  // namespace

float blend(float from, float to, float share) {
  if (share == 0 || from == to) return from;
  if (share == 1) return to;
  return std::isinf(from) ? from * (1 - share) : from + share * (to - from);
}

WeightMap Maps::compute(const MapSpec& map) {
  WeightMap values = within(map.place, [&] {
    return std::visit([this](const auto& source) { return this->from(source); }, map.source);
  });
  for (float& value : values) {
    if (map.invert) value = 1 - value;
    if (map.range) value = blend((*map.range)[0], (*map.range)[1], value);
  }
  return values;
}

WeightMap Maps::from(const ConstantSource& source) const {
  WeightMap values(canvas_.shape.positions.size(), source.value);
  return values;
}

WeightMap Maps::from(const NamedSource& source) {
  if (!computed_.contains(source.name)) computed_[source.name] = compute(named_.at(source.name));
  return computed_[source.name];
}

WeightMap Maps::from(const AttributeSource& source) const {
  const Attribute& attribute = find_attribute(canvas_, source.name);
  if (source.channel >= attribute.channels) {
    fail(Fault::kUsage, "attribute {} has only {} channel(s); choose one of those",
         in_quotes(source.name), attribute.channels);
  }
  for (std::size_t primitive = 0; primitive < canvas_.chosen.size(); ++primitive) {
    if (!canvas_.chosen[primitive] || attribute.in_primitive[primitive]) continue;
    warnings_.add("primitive {} of mesh {} has no attribute {}, which counts as 0 there", primitive,
                  in_quotes(name_of(canvas_)), in_quotes(source.name));
  }
  WeightMap values;
  for (std::size_t i = source.channel; i < attribute.values.size(); i += attribute.channels) {
    const float value = attribute.values[i];
    values.push_back(source.color_space == ColorSpace::kSrgb ? to_srgb(value) : value);
  }
  return values;
}

WeightMap Maps::from(const AttachedSource& /*source*/) const {
  return at_vertices(canvas_,
                     attached_points(canvas_.surface, sewn_points(canvas_), body_axis(canvas_)));
}

WeightMap Maps::from(const DistanceSource& source) {
  const WeightMap start = compute(*source.from);
  std::vector<bool> is_source(canvas_.surface.points.size(), false);
  for (std::size_t vertex = 0; vertex < start.size(); ++vertex) {
    if (start[vertex] >= 0.5F) is_source[canvas_.weld.point_of[vertex]] = true;
  }
  if (std::ranges::find(is_source, true) == is_source.end()) {
    warnings_.add("{}: this map is below 0.5 all over mesh {}, so the distance from it is 1 there",
                  source.from->place, in_quotes(name_of(canvas_)));
  }
  SurfaceDistances distances = surface_distances(canvas_.surface, is_source);
  const float longest = furthest(distances);
  for (float& distance : distances.distance) {
    if (distance > 0) distance = std::isinf(distance) ? 1.0F : distance / longest;
  }
  return at_vertices(canvas_, distances.distance);
}

}  // namespace clothbake
