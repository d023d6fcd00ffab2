#include "io/spec/read_clip_table.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

/// The keys of `[bake]` that may differ between the clips of one output.
constexpr std::array<std::string_view, 7> kClipKeys{"fps",     "start", "end", "duration",
                                                    "preroll", "loop",  "seed"};

/// Adds an override for each value under `table`, whose own path is `prefix`.
void add_overrides(const std::string& prefix, const Setting& table, std::vector<Override>& list) {
  for (const Setting& each : as_members(table)) {
    const std::string path = prefix + each.key;
    // A table that is the value of a key, such as a map, replaces the whole of that value.
    const bool is_section = std::holds_alternative<Table>(each.value) &&
                            (path.find('.') == std::string::npos ||
                             (prefix == "cloth." && !is_cloth_table_key(each.key)));
    if (is_section) {
      add_overrides(path + ".", each, list);
    } else {
      list.push_back({path, each});
    }
  }
}

void read_set(const Setting& value, std::vector<Override>& list) {
  const std::size_t first = list.size();
  if (std::holds_alternative<Table>(value.value)) {
    add_overrides("", value, list);
  } else {
    for (const std::string& text : as_texts(value)) {
      Override& own = list.emplace_back(within(value.place, [&] { return parse_override(text); }));
      own.setting.place = value.place;
      own.setting.folder = value.folder;
    }
  }
  for (const auto& [path, setting] : std::span(list).subspan(first)) {
    const std::string section = path.substr(0, path.find('.'));
    if (section == "cloth" || section == "wind" || section == "collider" || section == "maps" ||
        (path.starts_with("bake.") && std::ranges::count(kClipKeys, path.substr(5)) > 0)) {
      continue;
    }
    fail(Fault::kUsage,
         "{}: {} cannot differ between clips; those of cloth, wind, collider and maps can, and "
         "bake's {}",
         value.place, path, fmt::join(kClipKeys, ", "));
  }
}

}  // namespace

ClipTable read_clip_table(const Setting& table) {
  ClipTable clip{table.place};
  const auto stands_for = [&clip](std::string_view key, const char* path) {
    return Key{key, [&clip, path](const Setting& value) {
                 clip.overrides.push_back({path, value});
               }};
  };
  read_table(table, {{"name", [&](const Setting& value) { clip.names = as_texts(value); }},
                     stands_for("loop", "bake.loop"),
                     stands_for("preroll", "bake.preroll"),
                     stands_for("travel", "cloth.travel"),
                     {"wind",
                      [&](const Setting& value) {
                        if (std::holds_alternative<List>(value.value)) {
                          return clip.overrides.push_back({"wind.velocity", value});
                        }
                        add_overrides("wind.", value, clip.overrides);
                      }},
                     {"set", [&](const Setting& value) { read_set(value, clip.overrides); }}});
  require_key(table, "name", "\"Run\"");
  return clip;
}

}  // namespace clothbake
