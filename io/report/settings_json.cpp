#include "io/report/settings_json.h"

#include <fmt/format.h>

namespace clothbake {
namespace {

Json number_or_inf(double number) { return std::isinf(number) ? Json("inf") : Json(number); }

/// Returns the shortest text of a float as a number, so that 0.2 stays 0.2.
Json as_typed(float value) { return number_or_inf(std::stod(fmt::format("{}", value))); }

template <class Kind>
Json value_or_null(const std::optional<Kind>& value) {
  return value ? Json(*value) : Json();
}

Json triple_json(const DVec3& vector) { return {vector.x, vector.y, vector.z}; }

Json bake_settings_json(const Spec& spec) {
  const Timing& timing = spec.settings.timing;
  const CompressionOptions& packing = spec.packing;
  return {{"start", timing.start},
          {"end", value_or_null(timing.end)},
          {"duration", value_or_null(timing.duration)},
          {"preroll", timing.preroll},
          {"loop", timing.loops},
          {"seed", spec.settings.seed},
          {"metres_per_unit", spec.settings.metres_per_unit},
          {"space", spec.space == Space::kLocal ? "local" : "world"},
          {"keep_skin", packing.keeps_skin},
          {"cloth_bones", packing.cloth_bones},
          {"drop_clips", packing.drops_clips},
          {"tolerance", packing.tolerance.value_or(0.0)},
          {"normal_tolerance", packing.normal_tolerance},
          {"max_targets", packing.max_targets},
          {"meshopt", packing.uses_meshopt},
          {"no_normals", !packing.has_normals},
          {"verify", packing.verifies},
          {"strict", spec.is_strict},
          {"threads", value_or_null(spec.threads)},
          {"simd", value_or_null(spec.simd)}};
}

/// Returns a coefficient's value, or "map" if it varies over the cloth.
Json coefficient_json(const ClothSettings& cloth, std::size_t index) {
  const auto paints_it = [&](const Stroke& stroke) {
    return stroke.coefficients[index].has_value();
  };
  if (std::ranges::any_of(cloth.strokes, paints_it)) return "map";
  if (const std::optional<MapSpec>& map = cloth.coefficients[index]) {
    const auto* constant = std::get_if<ConstantSource>(&map->source);
    return constant == nullptr ? "map" : as_typed(constant->value);
  }
  if (index < kStretching) return as_typed(kCoefficients[index].fallback);
  const Material& own = cloth.fabric.material;
  return std::array{own.stretching_stiffness, own.bending_stiffness, own.damping,
                    own.follow}[index - kStretching];
}

Json cloth_settings_json(const Garment& garment, const Scene& scene) {
  Json json = json_of(garment.settings);
  json.update({{"name", garment.settings.name},
               {"mesh", scene.nodes[garment.node].name},
               {"root", garment.root == kNoIndex ? Json() : Json(scene.nodes[garment.root].name)},
               {"particles", garment.vertices.size()},
               {"substeps_per_second", garment.fabric.substeps_per_second}});
  return json;
}

}  // namespace

Json json_of(const ClothSettings& cloth) {
  Json json{
      {"quality",
       std::array{"draft", "normal", "high"}[static_cast<std::size_t>(cloth.fabric.quality)]},
      {"thickness", as_typed(cloth.contact_material.thickness)},
      {"friction", as_typed(cloth.contact_material.friction)},
      {"scenery", cloth.meets_scenery},
      {"density", cloth.fabric.material.density},
      {"use_gravity", cloth.use_gravity},
      {"external_acceleration", triple_json(cloth.external_acceleration)},
      {"random_acceleration", triple_json(cloth.random_acceleration)},
      {"world_velocity_scale", cloth.world_velocity_scale},
      {"world_acceleration_scale", cloth.world_acceleration_scale},
      {"travel", triple_json(cloth.travel)},
      {"enabled", cloth.enabled},
      {"tethers", cloth.fabric.tethers},
      {"collide", std::array{"none", "capsules", "body"}[static_cast<std::size_t>(cloth.collide)]},
      {"self_collision", cloth.fabric.self_collision},
      {"rest_shape",
       std::array{"bind", "morphed", "skinned"}[static_cast<std::size_t>(cloth.rest_shape)]}};
  for (std::size_t i = 0; i < kCoefficients.size(); ++i) {
    json[kCoefficients[i].name] = coefficient_json(cloth, i);
  }
  return json;
}

Json json_of(const Wind& wind) {
  return {{"velocity", triple_json(wind.velocity)},
          {"gusts", wind.gusts},
          {"drag", wind.drag},
          {"lift", wind.lift}};
}

Json json_of(const Setting& setting) {
  if (const auto* flag = std::get_if<bool>(&setting.value)) return *flag;
  if (const auto* whole = std::get_if<std::int64_t>(&setting.value)) return *whole;
  if (const auto* number = std::get_if<double>(&setting.value)) return number_or_inf(*number);
  if (const auto* text = std::get_if<std::string>(&setting.value)) return *text;
  Json json;
  if (const auto* list = std::get_if<List>(&setting.value)) {
    json = Json::array();
    for (const Setting& item : list->items) json.push_back(json_of(item));
  }
  if (const auto* table = std::get_if<Table>(&setting.value)) {
    json = Json::object();
    for (const Setting& each : table->members) json[each.key] = json_of(each);
  }
  return json;
}

Json settings_json(const Spec& spec, const Setting& tree, const Scene& scene,
                   std::span<const Garment> garments) {
  Json json{{"bake", bake_settings_json(spec)}, {"cloth", Json::array()}, {"spec", json_of(tree)}};
  for (const Garment& garment : garments) {
    json["cloth"].push_back(cloth_settings_json(garment, scene));
  }
  return json;
}

}  // namespace clothbake
