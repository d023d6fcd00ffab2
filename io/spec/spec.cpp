#include "io/spec/spec.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/processor.h"
#include "core/maps/references.h"
#include "io/files/input.h"
#include "io/files/output.h"
#include "io/spec/read_cloth.h"
#include "io/spec/read_collider.h"
#include "io/spec/read_map.h"
#include "io/spec/read_packing.h"

namespace clothbake {
namespace {

Key report_key(std::string_view name, Path& path) {
  return {name, [&path](const Setting& value) {
            if (as_text(value).find("{clip}") != std::string::npos) {
              refuse(value, "one name for all clips");
            }
            path = is_standard_output(as_text(value)) ? "-" : as_path(value);
          }};
}

float read_view(const Setting& setting) {
  if (!std::holds_alternative<std::string>(setting.value)) {
    return static_cast<float>(as_number(setting, {-360, 360}));
  }
  return 90.0F * static_cast<float>(as_choice(setting, {"front", "left", "back", "right"}));
}

void read_frame(const Setting& setting, PictureSettings& picture) {
  if (const auto* text = std::get_if<std::string>(&setting.value)) {
    if (*text != "worst") refuse(setting, "a frame's number, or \"worst\"");
    picture.shows_worst_frame = true;
  } else {
    picture.frame = static_cast<std::size_t>(as_whole(setting, {0, 1e9}));
  }
}

std::vector<Key> bake_keys(Spec& spec) {
  BakeSettings& settings = spec.settings;
  Timing& timing = settings.timing;
  std::vector<Key> keys{
      {"output", [&](const Setting& value) { spec.outputs = as_paths(value); }},
      {"preview", [&](const Setting& value) { spec.previews = as_paths(value); }},
      report_key("report", spec.report_paths.report),
      report_key("junit", spec.report_paths.junit),
      report_key("summary", spec.report_paths.summary),
      report_key("depfile", spec.report_paths.depfile),
      {"clip", [&](const Setting& value) { timing.clips = as_texts(value); }},
      {"anim", [&](const Setting& value) { spec.clip_files = as_paths(value); }},
      {"garment", [](const Setting&) {}},  // It is read with the [[garment]] tables.
      {"retarget",
       [&](const Setting& value) {
         spec.retargets = as_choice(value, {"auto", "off"}) == 0;
       }},
      {"bone_map", [&](const Setting& value) { spec.bone_map = as_path(value); }},
      {"together", [&](const Setting& value) { spec.plays_together = as_switch(value); }},
      {"scene",
       [&](const Setting& value) {
         const auto* number = std::get_if<std::int64_t>(&value.value);
         spec.scene = number != nullptr ? std::to_string(*number) : as_text(value);
       }},
      {"space",
       [&](const Setting& value) {
         spec.space = static_cast<Space>(as_choice(value, {"world", "local"}));
       }},
      {"loop", [&](const Setting& value) { timing.loops = as_switch(value); }},
      {"colliders", [&](const Setting& value) { settings.draws_colliders = as_switch(value); }},
      {"auto", [&](const Setting& value) { spec.finds_garments = as_switch(value); }},
      {"check_look", [&](const Setting& value) { spec.checks_look = as_switch(value); }},
      {"view", [&](const Setting& value) { spec.picture.view = read_view(value); }},
      {"focus", [&](const Setting& value) { spec.picture.focus = as_text(value); }},
      {"frame", [&](const Setting& value) { read_frame(value, spec.picture); }},
      {"compare", [&](const Setting& value) { spec.picture.compares = as_switch(value); }},
      {"wireframe", [&](const Setting& value) { spec.picture.has_wireframe = as_switch(value); }},
      {"strict", [&](const Setting& value) { spec.is_strict = as_switch(value); }},
      {"node", [&](const Setting& value) { settings.nodes = as_texts(value); }},
      {"fps",
       [&](const Setting& value) {
         timing.fps = as_number(value, {0.001, kFastestFrameRate});
       }},
      {"start", [&](const Setting& value) { timing.start = as_number(value, kSeconds); }},
      {"end",
       [&](const Setting& value) {
         timing.end = as_number(value, kSeconds);
         if (*timing.end < timing.start) {
           refuse(value, fmt::format("at or after the start, {}", timing.start));
         }
       }},
      {"duration", [&](const Setting& value) { timing.duration = as_number(value, kSeconds); }},
      {"preroll",
       [&](const Setting& value) {
         timing.preroll = as_number(value, {0, 600});
         timing.settles = false;
       }},
      {"seed",
       [&](const Setting& value) {
         settings.seed = static_cast<std::uint64_t>(as_whole(value, {0, kUnbounded}));
       }},
      {"metres_per_unit",
       [&](const Setting& value) {
         settings.metres_per_unit = as_number(value, {1e-6, 1e6});
         spec.names_units = true;
       }},
      {"threads",
       [&](const Setting& value) {
         spec.threads = static_cast<int>(as_whole(value, {1, 4096}));
       }},
      {"simd",
       [&](const Setting& value) { spec.simd = simd_targets()[as_choice(value, simd_targets())]; }},
  };
  std::ranges::move(packing_keys(spec.packing), std::back_inserter(keys));
  return keys;
}

void read_checks(const Setting& table, Spec& spec) {
  std::vector<Key> keys{
      {"look", [&](const Setting& value) { spec.checks_look = as_switch(value); }}};
  const auto add = [&](const char* key, Unit unit) {
    keys.push_back({key, [&spec, key, unit](const Setting& value) {
                      spec.checks[key] = unit == Unit::kMetres ? as_length(value, 1000)
                                                               : as_number(value, {0, 1e18});
                    }});
  };
  for (const CheckKind& kind : kCheckKinds) add(kind.key, kind.unit);
  for (const LookCheck& check : kLookChecks) {
    if (keys.back().name != check.key) add(check.key, check.unit);
  }
  read_table(table, keys);
}

}  // namespace

std::vector<Path> files_of(const ReportPaths& report_paths) {
  std::vector<Path> paths{report_paths.report, report_paths.junit, report_paths.summary,
                          report_paths.depfile};
  std::erase_if(paths, [](const Path& path) { return path.empty() || path == "-"; });
  return paths;
}

std::vector<std::string_view> bake_key_names() {
  Spec unused;
  const std::vector<Key> keys = bake_keys(unused);
  std::vector<std::string_view> names(keys.size());
  std::ranges::transform(keys, names.begin(), &Key::name);
  return names;
}

void check_version(const Setting& root, int newest) {
  const Setting* version = find_member(root, "version");
  if (version == nullptr || as_whole(*version, {1, kUnbounded}) <= newest) return;
  fail(Fault::kUsage, "{}: this clothbake reads such files up to version {}; use a newer one",
       version->place, newest);
}

Setting load_spec(const Path& path) {
  return parse_toml(read_text(path, kLargestSpec), path.string());
}

Spec read_spec(const Setting& root) { return read_spec(root, AssetCache()); }

Spec read_spec(const Setting& root, const AssetCache& assets) {
  check_version(root, kSpecVersion);
  Spec spec{.assets = assets};
  spec.settings.timing.settles = true;
  read_table(
      root,
      {
          {"version", [](const Setting&) {}},
          {"bake", [&](const Setting& value) { read_table(value, bake_keys(spec)); }},
          {"garment", [](const Setting&) {}},
          {"clip",
           [&](const Setting& value) {
             for (const Setting& table : as_tables(value)) {
               spec.clip_tables.push_back(read_clip_table(table));
             }
           }},
          {"check", [&](const Setting& value) { read_checks(value, spec); }},
          {"maps",
           [&](const Setting& value) { spec.settings.maps = read_named_maps(value, spec.assets); }},
          {"wind", [&](const Setting& value) { spec.settings.wind = read_wind(value); }},
          {"collider",
           [&](const Setting& value) {
             for (const Setting& table : as_tables(value)) {
               spec.settings.colliders.push_back(read_collider(table));
             }
           }},
          {"skin",
           [&](const Setting& value) {
             for (const Setting& table : as_tables(value)) {
               spec.settings.skins.push_back(read_skin(table, spec.assets));
             }
           }},
          {"cloth",
           [&](const Setting& value) {
             for (const Setting& table : as_tables(value)) {
               spec.settings.cloths.push_back(read_cloth(table, spec.assets));
             }
           }},
      });
  const Setting* bake = find_member(root, "bake");
  const Setting* garment_files = bake != nullptr ? find_member(*bake, "garment") : nullptr;
  spec.garments =
      read_garments(find_member(root, "garment"),
                    garment_files != nullptr ? as_paths(*garment_files) : std::vector<Path>());
  if (spec.checks.contains("max_packing_error")) spec.packing.verifies = true;
  check_references(spec.settings.maps, maps_of(spec.settings));
  return spec;
}

}  // namespace clothbake
