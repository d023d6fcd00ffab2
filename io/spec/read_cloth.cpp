#include "io/spec/read_cloth.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "io/spec/read_collider.h"
#include "io/spec/read_map.h"

namespace clothbake {
namespace {

constexpr Range kShare{0, 1};
constexpr Range kScale{0, 100};
constexpr Range kPush{-1e4, 1e4};  ///< m/s or m/s².

Fade read_fade(const Setting& table) {
  Fade fade;
  read_table(table,
             {
                 {"at", [&](const Setting& value) { fade.at = as_number(value, kSeconds); }},
                 {"enabled", [&](const Setting& value) { fade.enabled = as_switch(value); }},
                 {"over", [&](const Setting& value) { fade.over = as_number(value, kSeconds); }},
             });
  require_key(table, "at", "1.5");
  require_key(table, "enabled", "false");
  return fade;
}

std::vector<Fade> read_fades(const Setting& setting) {
  std::vector<Fade> fades;
  for (const Setting& table : as_tables(setting)) fades.push_back(read_fade(table));
  std::ranges::stable_sort(fades, {}, &Fade::at);
  return fades;
}

std::vector<Key> coefficient_keys(CoefficientMaps& maps, const AssetCache& assets) {
  std::vector<Key> keys;
  for (std::size_t i = 0; i < kCoefficients.size(); ++i) {
    keys.push_back(
        {kCoefficients[i].name, [&maps, &assets, i](const Setting& value) {
           maps[i] = read_map(value, {kCoefficients[i].lowest, kCoefficients[i].highest}, assets);
         }});
  }
  return keys;
}

Stroke read_stroke(const Setting& table, const AssetCache& assets) {
  Stroke stroke;
  std::vector<Key> keys = coefficient_keys(stroke.coefficients, assets);
  keys.push_back(
      {"where", [&](const Setting& value) { stroke.where = read_map(value, kShare, assets); }});
  read_table(table, keys);
  if (std::ranges::none_of(stroke.coefficients, [](const auto& map) { return map.has_value(); })) {
    require_key(table, "max_distance", "0");
  }
  return stroke;
}

template <class Number>
Key number(std::string_view name, Number& target, const Range& range) {
  return {name, [&target, range](const Setting& value) {
            target = static_cast<Number>(as_number(value, range));
          }};
}

/// Returns the key of a fabric property. A number sets `target`, and a map sets the per-vertex
/// coefficient at `index`.
Key material_key(CoefficientIndex index, double& target, ClothSettings& cloth,
                 const AssetCache& assets) {
  return {kCoefficients[index].name, [&, index](const Setting& value) {
            const double highest = kCoefficients[index].highest;
            const auto* name = std::get_if<std::string>(&value.value);
            if (std::holds_alternative<Table>(value.value) ||
                (name != nullptr && !parse_number<double>(*name))) {
              cloth.coefficients[index] = read_map(value, {0, highest}, assets);
            } else {
              target = as_number(value, {0, highest, index == kStretching});
            }
          }};
}

void read_floor(const Setting& setting, ClothSettings& cloth) {
  const auto* text = std::get_if<std::string>(&setting.value);
  const auto* is_on = std::get_if<bool>(&setting.value);
  cloth.finds_floor = text != nullptr && *text == "auto";
  if (cloth.finds_floor || (is_on != nullptr && !*is_on)) return;
  if (is_on != nullptr || (text != nullptr && !parse_number<double>(*text))) {
    refuse(setting, R"("auto", a height in metres, or false)");
  }
  cloth.floor = static_cast<float>(as_number(setting, {-1e6, 1e6}));
}

void read_resolution(const Setting& setting, ClothSettings& cloth) {
  const auto* text = std::get_if<std::string>(&setting.value);
  cloth.chooses_resolution = text != nullptr && *text == "auto";
  if (cloth.chooses_resolution) return;
  if (text != nullptr && !parse_number<double>(*text)) {
    refuse(setting, R"("auto", an edge length in metres, or 0 to simulate every vertex)");
  }
  cloth.resolution = static_cast<float>(as_number(setting, {0, 1e3}));
}

Material read_preset(const Setting& setting) {
  std::vector<std::string> names;
  names.reserve(kPresets.size());
  for (const Preset& preset : kPresets) names.emplace_back(preset.name);
  return kPresets[as_choice(setting, names)].material;
}

Key vector(std::string_view name, DVec3& target) {
  return {name, [&target](const Setting& value) { target = as_vector(value, kPush); }};
}

Key flag(std::string_view name, bool& target) {
  return {name, [&target](const Setting& value) { target = as_switch(value); }};
}

}  // namespace

ClothSettings read_cloth(const Setting& table, const AssetCache& assets) {
  ClothSettings cloth{.place = table.place};
  FabricSettings& fabric = cloth.fabric;
  Material& material = fabric.material;
  std::vector<Key> keys{
      {"mesh", [&](const Setting& value) { cloth.meshes = as_texts(value); }},
      {"name", [&](const Setting& value) { cloth.name = as_text(value); }},
      {"materials", [&](const Setting& value) { cloth.materials = as_texts(value); }},
      {"fabric", [&](const Setting& value) { material = read_preset(value); }},
      material_key(kStretching, material.stretching_stiffness, cloth, assets),
      material_key(kBending, material.bending_stiffness, cloth, assets),
      material_key(kDamping, material.damping, cloth, assets),
      material_key(kFollow, material.follow, cloth, assets),
      number("density", material.density, {0.001, 1000}),
      flag("use_gravity", cloth.use_gravity),
      vector("external_acceleration", cloth.external_acceleration),
      vector("random_acceleration", cloth.random_acceleration),
      number("world_velocity_scale", cloth.world_velocity_scale, kScale),
      number("world_acceleration_scale", cloth.world_acceleration_scale, kScale),
      {"root", [&](const Setting& value) { cloth.root = as_text(value); }},
      vector("travel", cloth.travel),
      flag("enabled", cloth.enabled),
      {"quality",
       [&](const Setting& value) {
         fabric.quality = static_cast<Quality>(as_choice(value, {"draft", "normal", "high"}));
       }},
      number("substeps_per_second", fabric.substeps_per_second, {1, 1e6}),
      flag("tethers", fabric.tethers),
      {"collide",
       [&](const Setting& value) {
         cloth.collide = static_cast<Collide>(as_choice(value, {"none", "capsules", "body"}));
       }},
      flag("self_collision", fabric.self_collision),
      number("thickness", cloth.contact_material.thickness, kThickness),
      number("friction", cloth.contact_material.friction, kFriction),
      {"resolution", [&](const Setting& value) { read_resolution(value, cloth); }},
      flag("refine", cloth.refines),
      {"proxy", [&](const Setting& value) { cloth.proxy = as_text(value); }},
      {"flip_normals",
       [&](const Setting& value) {
         const auto* text = std::get_if<std::string>(&value.value);
         cloth.orients_normals = text != nullptr && *text == "auto";
         cloth.flips_normals = !cloth.orients_normals && as_switch(value);
       }},
      {"weld",
       [&](const Setting& value) { cloth.weld = static_cast<float>(as_length(value, 10)); }},
      {"floor", [&](const Setting& value) { read_floor(value, cloth); }},
      flag("scenery", cloth.meets_scenery),
      {"ignore", [&](const Setting& value) { cloth.ignored = as_texts(value); }},
      {"rest_shape",
       [&](const Setting& value) {
         cloth.rest_shape =
             static_cast<RestShape>(as_choice(value, {"bind", "morphed", "skinned"}));
       }},
      flag("join", cloth.joins),
      {"trims", [&](const Setting& value) { cloth.trims = as_texts(value); }},
      flag("ease_out", cloth.eases_out),
      number("teleport_speed", cloth.teleport_speed, {0, kUnbounded, true}),
      {"paint",
       [&](const Setting& value) {
         for (const Setting& stroke : as_tables(value)) {
           cloth.strokes.push_back(read_stroke(stroke, assets));
         }
       }},
      {"fade", [&](const Setting& value) { cloth.fades = read_fades(value); }},
  };
  std::ranges::copy_n(coefficient_keys(cloth.coefficients, assets).begin(), kStretching,
                      std::back_inserter(keys));
  read_table(table, keys);
  require_key(table, "mesh", in_quotes("Cape"));
  if (cloth.refines && cloth.resolution == 0) {
    fail(Fault::kUsage, "{}: refine needs a resolution above 0, as in resolution = 0.04",
         table.place);
  }
  return cloth;
}

SkinSettings read_skin(const Setting& table, const AssetCache& assets) {
  SkinSettings skin{.place = table.place, .meshes = {"*"}};
  read_table(
      table,
      {
          {"mesh", [&](const Setting& value) { skin.meshes = as_texts(value); }},
          {"method",
           [&](const Setting& value) {
             skin.method = static_cast<SkinMethod>(as_choice(value, {"linear", "dual_quaternion"}));
           }},
          {"profile", [&](const Setting& value) { skin.profile = assets.model(as_path(value)); }},
          {"rest", [&](const Setting& value) { skin.rest = read_map(value, kShare, assets); }},
      });
  return skin;
}

}  // namespace clothbake
