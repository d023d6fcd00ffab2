#include "io/spec/read_map.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "io/files/extensions.h"
#include "io/spec/read_shapes.h"

namespace clothbake {
namespace {

constexpr Range kCount{0, 1e9};

std::size_t as_count(const Setting& setting) {
  return static_cast<std::size_t>(as_whole(setting, kCount));
}

std::size_t read_channel(const Setting& setting) {
  const auto* name = std::get_if<std::string>(&setting.value);
  if (name == nullptr) return static_cast<std::size_t>(as_whole(setting, {0, 3}));
  const Setting lower{.place = setting.place, .value = lower_case(*name)};
  return as_choice(lower, {"r", "g", "b", "a", "x", "y", "z", "w"}) % 4;
}

VertexSource read_vertices(const Setting& setting) {
  VertexSource source;
  for (const Setting& item : as_items(setting, "a list of vertex numbers")) {
    source.vertices.push_back(static_cast<Index>(as_count(item)));
  }
  return source;
}

LooseSource read_loose(const Setting& setting, const AssetCache& assets) {
  if (!std::holds_alternative<std::string>(setting.value)) {
    if (!as_switch(setting)) refuse(setting, "true (for the opposite, add invert = true)");
    return assets.loose(false);
  }
  if (as_choice(setting, {"distance", "hair"}) == 1) return assets.loose(true);
  LooseSource source = assets.loose(false);
  source.gives_distance = true;
  return source;
}

/// Reads one map's table: its source, then that source's options, then the modifiers.
class MapReader {
 public:
  MapReader(const Setting& table, const AssetCache& assets)
      : table_(table), assets_(assets), map_{.place = table.place} {}

  MapSpec read() {
    std::vector<Key> keys = source_keys();
    std::vector<std::string> names;
    std::vector<std::string> given;
    for (const Key& key : keys) {
      if (find_member(table_, names.emplace_back(key.name)) != nullptr) {
        given.emplace_back(key.name);
      }
    }
    // A model that holds a mask may be told which attribute to read.
    if (given == std::vector<std::string>{"file", "attribute"} &&
        is_model(as_path(*find_member(table_, "file")))) {
      given.pop_back();
    }
    if (given.size() > 1) {
      fail(Fault::kUsage,
           "{}: a map has one source, but this has {}; combine them with sum, product, min or max",
           table_.place, listed(given));
    }
    std::ranges::move(option_keys(), std::back_inserter(keys));
    std::ranges::move(modifier_keys(), std::back_inserter(keys));
    read_table(table_, keys);
    if (given.empty()) {
      fail(Fault::kUsage, "{}: a map needs a source: one of {}", table_.place,
           listed(names, names.size()));
    }
    return map_;
  }

 private:
  static bool is_model(const Path& path) {
    return has_extension(path, {".glb", ".gltf", ".vrm", ".fbx"});
  }

  Key source(std::string_view name, const std::function<MapSource(const Setting&)>& read) {
    return {name, [this, read](const Setting& value) { map_.source = read(value); }};
  }

  Key combined(std::string_view name, Combination combination) {
    return source(name, [this, combination](const Setting& value) {
      CombinedSource result{combination};
      for (const Setting& item : as_items(value, "a list of maps")) {
        result.maps.push_back(read_map(item, kAnyNumber, assets_));
      }
      if (result.maps.empty()) refuse(value, "a list of one or more maps");
      return result;
    });
  }

  MapSource read_file_source(const Path& path) {
    if (has_extension(path, {".png", ".jpg", ".jpeg", ".tga", ".bmp"})) {
      return TextureSource{assets_.image(path)};
    }
    if (!is_model(path)) return TableSource{assets_.table(path)};
    map_.model = assets_.model(path);
    return AttributeSource{};
  }

  std::vector<Key> source_keys() {
    return {
        source("bones", [](const Setting& value) { return BoneSource{as_texts(value)}; }),
        source("file", [this](const Setting& value) { return read_file_source(as_path(value)); }),
        source("attribute", [](const Setting& value) { return AttributeSource{as_text(value)}; }),
        source(
            "texture",
            [this](const Setting& value) { return TextureSource{assets_.image(as_path(value))}; }),
        source("vertices", read_vertices),
        source("box", read_box),
        source("sphere", read_sphere),
        source("material", [](const Setting& value) { return MaterialSource{as_texts(value)}; }),
        source("gradient", read_gradient),
        source("attached",
               [](const Setting& value) {
                 if (!as_switch(value)) refuse(value, "true (for the opposite, add invert = true)");
                 return AttachedSource{};
               }),
        source("loose", [this](const Setting& value) { return read_loose(value, assets_); }),
        source("piece", [](const Setting& value) { return read_piece(value, false); }),
        source("uv_island", [](const Setting& value) { return read_piece(value, true); }),
        source("model_texture",
               [this](const Setting& value) {
                 const auto* number = std::get_if<std::int64_t>(&value.value);
                 return TextureSource{
                     .image = assets_.character_image(number != nullptr ? std::to_string(*number)
                                                                        : as_text(value)),
                     .is_the_models = true};
               }),
        source("distance_from",
               [this](const Setting& value) {
                 return DistanceSource{
                     std::make_shared<MapSpec>(read_map(value, kAnyNumber, assets_))};
               }),
        source("map", [](const Setting& value) { return NamedSource{as_text(value)}; }),
        combined("sum", Combination::kSum),
        combined("product", Combination::kProduct),
        combined("min", Combination::kMin),
        combined("max", Combination::kMax),
    };
  }

  /// A key that goes only with a source of one kind, which `owners` names.
  template <class Source, class Read>
  Key option(std::string_view name, const char* owners, Read read) {
    return {name, [this, owners, read](const Setting& value) {
              auto* source = std::get_if<Source>(&map_.source);
              if (source == nullptr) {
                fail(Fault::kUsage, "{}: this key goes only with {}", value.place, owners);
              }
              read(*source, value);
            }};
  }

  std::vector<Key> option_keys() {
    return {
        option<BoneSource>("expand_leaf", "`bones`",
                           [](auto& bones, auto& value) { bones.expand_leaf = as_count(value); }),
        option<BoneSource>("expand_root", "`bones`",
                           [](auto& bones, auto& value) { bones.expand_root = as_count(value); }),
        option<BoneSource>(
            "profile", "`bones`",
            [this](auto&, auto& value) { map_.model = assets_.model(as_path(value)); }),
        {"channel",
         [this](const Setting& value) {
           if (auto* texture = std::get_if<TextureSource>(&map_.source)) {
             texture->channel = read_channel(value);
           } else {
             option<AttributeSource>(
                 "", "`attribute` or `texture`",
                 [](auto& painted, auto& channel) { painted.channel = read_channel(channel); })
                 .read(value);
           }
         }},
        option<AttributeSource>(
            "color_space", "`attribute`",
            [](auto& painted, auto& value) {
              painted.color_space = static_cast<ColorSpace>(as_choice(value, {"linear", "srgb"}));
            }),
        option<TextureSource>("uv", "`texture`",
                              [](auto& texture, auto& value) { texture.uv = as_count(value); }),
        option<VertexSource>("primitive", "`vertices`",
                             [](auto& list, auto& value) { list.primitive = as_count(value); }),
        option<ShapeSource>(
            "falloff", "`box` or `sphere`",
            [](auto& shape, auto& value) { shape.falloff = to_float(as_number(value, kLength)); }),
        {"model", [this](const Setting& value) { map_.model = assets_.model(as_path(value)); }},
        {"mesh", [this](const Setting& value) { map_.mesh = as_text(value); }},
    };
  }

  std::vector<Key> modifier_keys() {
    return {
        {"facing", [this](const Setting& value) { map_.facing = read_direction(value); }},
        {"invert", [this](const Setting& value) { map_.invert = as_switch(value); }},
        {"threshold",
         [this](const Setting& value) { map_.threshold = to_float(as_number(value, kAnyNumber)); }},
        {"grow",
         [this](const Setting& value) {
           map_.grow = to_float(as_number(value, {-kLength.highest, kLength.highest}));
         }},
        {"smooth",
         [this](const Setting& value) { map_.smooth = to_float(as_number(value, kLength)); }},
        {"range",
         [this](const Setting& value) {
           const std::vector<double> ends = as_numbers(value, 2, kAnyNumber);
           map_.range = {to_float(ends[0]), to_float(ends[1])};
         }},
    };
  }

  const Setting& table_;
  const AssetCache& assets_;
  MapSpec map_;
};

}  // namespace

MapSpec read_map(const Setting& setting, const Range& constant, const AssetCache& assets) {
  const Value& value = setting.value;
  if (std::holds_alternative<Table>(value)) return MapReader(setting, assets).read();
  if (const auto* name = std::get_if<std::string>(&value)) {
    return {.source = NamedSource{*name}, .place = setting.place};
  }
  if (!std::holds_alternative<double>(value) && !std::holds_alternative<std::int64_t>(value)) {
    refuse(setting, "a number, the name of a map, or a map in braces");
  }
  return {.source = ConstantSource{to_float(as_number(setting, constant))}, .place = setting.place};
}

NamedMaps read_named_maps(const Setting& table, const AssetCache& assets) {
  NamedMaps maps;
  for (const Setting& member : as_members(table)) {
    maps[member.key] = read_map(member, kAnyNumber, assets);
  }
  return maps;
}

}  // namespace clothbake
