#include "io/spec/read_map.h"

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

constexpr Range kAnyNumber{-kUnbounded, kUnbounded};

/// A number too large for a float becomes infinite.
float to_float(double number) {
  if (std::abs(number) <= std::numeric_limits<float>::max()) return static_cast<float>(number);
  return number < 0 ? -kInfinity : kInfinity;
}

std::size_t read_channel(const Setting& setting) {
  const auto* name = std::get_if<std::string>(&setting.value);
  if (name == nullptr) return static_cast<std::size_t>(as_whole(setting, {0, 3}));
  const Setting lower{.place = setting.place, .value = lower_case(*name)};
  return as_choice(lower, {"r", "g", "b", "a", "x", "y", "z", "w"}) % 4;
}

MapSpec read_map_table(const Setting& table) {
  MapSpec map{.place = table.place};
  std::vector<std::string> sources;
  const auto source = [&](std::string_view name,
                          const std::function<MapSource(const Setting&)>& read) {
    return Key{name, [&, read](const Setting& value) {
                 map.source = read(value);
                 sources.push_back(value.key);
               }};
  };
  const auto attribute = [&](const Setting& option) -> AttributeSource& {
    if (auto* painted = std::get_if<AttributeSource>(&map.source)) return *painted;
    fail(Fault::kUsage, "{}: this key goes only with `attribute`", option.place);
  };
  read_table(
      table,
      {
          source("attribute", [](const Setting& value) { return AttributeSource{as_text(value)}; }),
          source("attached",
                 [](const Setting& value) {
                   if (!as_switch(value))
                     refuse(value, "true (for the opposite, add invert = true)");
                   return AttachedSource{};
                 }),
          source("distance_from",
                 [](const Setting& value) {
                   return DistanceSource{std::make_shared<MapSpec>(read_map(value, kAnyNumber))};
                 }),
          source("map", [](const Setting& value) { return NamedSource{as_text(value)}; }),
          {"channel",
           [&](const Setting& value) { attribute(value).channel = read_channel(value); }},
          {"color_space",
           [&](const Setting& value) {
             attribute(value).color_space =
                 static_cast<ColorSpace>(as_choice(value, {"linear", "srgb"}));
           }},
          {"invert", [&](const Setting& value) { map.invert = as_switch(value); }},
          {"range",
           [&](const Setting& value) {
             const std::vector<double> ends = as_numbers(value, 2, kAnyNumber);
             map.range = {to_float(ends[0]), to_float(ends[1])};
           }},
      });
  if (sources.empty()) {
    fail(Fault::kUsage, "{}: a map needs a source: attribute, attached, distance_from or map",
         table.place);
  }
  if (sources.size() > 1) {
    fail(Fault::kUsage, "{}: a map has one source, but this has {}", table.place, listed(sources));
  }
  return map;
}

}  // namespace

MapSpec read_map(const Setting& setting, const Range& constant) {
  const Value& value = setting.value;
  if (std::holds_alternative<Table>(value)) return read_map_table(setting);
  if (const auto* name = std::get_if<std::string>(&value)) {
    return {.source = NamedSource{*name}, .place = setting.place};
  }
  if (!std::holds_alternative<double>(value) && !std::holds_alternative<std::int64_t>(value)) {
    refuse(setting, "a number, the name of a map, or a map in braces");
  }
  return {.source = ConstantSource{to_float(as_number(setting, constant))}, .place = setting.place};
}

NamedMaps read_named_maps(const Setting& table) {
  NamedMaps maps;
  for (const Setting& member : as_members(table)) maps[member.key] = read_map(member, kAnyNumber);
  return maps;
}

}  // namespace clothbake
