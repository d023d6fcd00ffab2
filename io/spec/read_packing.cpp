#include "io/spec/read_packing.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/pack/choose_encoding.h"

namespace clothbake {
namespace {

/// The target limit for players with no known one. They hold a weight for every target at every
/// key.
constexpr std::size_t kAmpleTargets = 2048;

struct Engine {
  const char* name;
  std::size_t max_targets;
  bool takes_meshopt;
};

constexpr std::array kEngines{
    Engine{"three", kPortableTargets, true},    Engine{"babylon", kPortableTargets, true},
    Engine{"godot", kAmpleTargets, false},      Engine{"unity", kAmpleTargets, true},
    Engine{"unreal", kAmpleTargets, false},     Engine{"bevy", kPortableTargets, false},
    Engine{"filament", kPortableTargets, true}, Engine{"blender", kAmpleTargets, false},
};

/// Applies an engine's limits. An explicit `max_targets` is kept, if the engine supports it.
void read_engine(const Setting& setting, bool has_max_targets, CompressionOptions& packing) {
  std::vector<std::string> names(kEngines.size());
  std::ranges::transform(kEngines, names.begin(), &Engine::name);
  const Engine& engine = kEngines[as_choice(setting, names)];
  if (packing.uses_meshopt && !engine.takes_meshopt) {
    fail(Fault::kUsage, "{}: {} cannot read meshopt's compression; leave --meshopt out",
         setting.place, engine.name);
  }
  if (!has_max_targets) packing.max_targets = engine.max_targets;
  const std::string_view name = engine.name;
  if (name == "three" && !has_max_targets) packing.max_cache_targets = kPhoneTargets;
  packing.has_dense_weights = name == "unity";
  packing.is_at_engine_limit = engine.max_targets == kPortableTargets;
  if (packing.is_at_engine_limit && packing.max_targets > kPortableTargets) {
    fail(Fault::kUsage, "{}: {} is sure to take only {} morph targets; lower --max-targets",
         setting.place, engine.name, engine.max_targets);
  }
}

}  // namespace

std::vector<Key> packing_keys(CompressionOptions& packing) {
  const auto has_max_targets = std::make_shared<bool>(false);
  const auto flag = [](std::string_view name, bool& target) {
    return Key{name, [&target](const Setting& value) { target = as_switch(value); }};
  };
  return {
      flag("keep_skin", packing.keeps_skin),
      {"cloth_bones",
       [&](const Setting& value) {
         packing.cloth_bones = static_cast<std::size_t>(as_whole(value, {1, kMostClothBones}));
       }},
      flag("drop_clips", packing.drops_clips),
      flag("keep_polygons", packing.keeps_polygons),
      {"output_units",
       [&](const Setting& value) {
         packing.output_unit = as_choice(value, {"m", "cm"}) == 0 ? 1 : 0.01;
       }},
      {"first_frame",
       [&](const Setting& value) {
         packing.first_frame = static_cast<int>(as_whole(value, {-1e6, 1e6}));
       }},
      flag("meshopt", packing.uses_meshopt),
      flag("verify", packing.verifies),
      flag("drop_paint", packing.drops_paint),
      {"no_normals", [&](const Setting& value) { packing.has_normals = !as_switch(value); }},
      {"drop_attribute",
       [&](const Setting& value) { packing.dropped_attributes = as_texts(value); }},
      {"tolerance", [&](const Setting& value) { packing.tolerance = as_length(value, 1000); }},
      {"normal_tolerance",
       [&](const Setting& value) {
         packing.normal_tolerance = as_number(value, {0.01, 45});
       }},
      {"max_targets",
       [&packing, has_max_targets](const Setting& value) {
         packing.max_targets =
             static_cast<std::size_t>(as_whole(value, {kFewestTargets, kMostTargets}));
         *has_max_targets = true;
       }},
      {"engine", [&packing, has_max_targets](
                     const Setting& value) { read_engine(value, *has_max_targets, packing); }},
  };
}

}  // namespace clothbake
