#include "io/editing/spec_edits.h"

#include "core/base/names.h"
#include "io/spec/overrides.h"
#include "io/spec/statements.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

Setting setting_from(const Json& json) {
  if (json.is_boolean()) return {.value = json.get<bool>()};
  if (json.is_number()) return parse_value(json.dump(), "");
  if (json.is_string()) return {.value = json.get<std::string>()};
  std::vector<Setting> children;
  for (auto each = json.begin(); each != json.end(); ++each) {
    children.push_back(setting_from(*each));
    if (json.is_object()) children.back().key = each.key();
  }
  if (json.is_object()) return {.value = Table{children}};
  return {.value = List{children}};
}

KeyPath path_from(const Json& steps) {
  KeyPath path;
  for (const Json& step : steps) {
    if (step.is_string()) {
      path.emplace_back(step.get<std::string>());
    } else {
      path.emplace_back(step.get<std::size_t>());
    }
  }
  return path;
}

/// Returns the lines of the table at `path`, with the comments among them.
std::string_view lines_of(std::string_view text, const KeyPath& path) {
  std::size_t begin = text.size();
  std::size_t end = text.size();
  for (const Statement& each : statements_of(text)) {
    if (!leads_to(path, each.path)) continue;
    begin = std::min(begin, each.begin);
    end = each.end;
  }
  return text.substr(begin, end - begin);
}

}  // namespace

std::string with_change(std::string text, const Json& change) {
  const KeyPath path = path_from(change.at("path"));
  if (!change.contains("value") && !change.contains("typed")) return without_value(text, path);
  if (path.size() == 3 && change["path"][0] == "cloth") {
    for (const std::string& key : overruling_keys(change["path"][2].get<std::string>())) {
      text = without_value(text, {path[0], path[1], key});
    }
  }
  return with_value(text, path,
                    change.contains("value")
                        ? setting_from(change["value"])
                        : parse_value(trimmed(change["typed"].get<std::string>()), "the value"));
}

std::string with_set_up(std::string text, const std::string& automatic) {
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) return automatic;
  const Setting own = parse_toml(text, "the spec", Lines::kUnnamed);
  const Setting more = parse_toml(automatic, "the automatic set-up", Lines::kUnnamed);
  const Setting* cloths = find_member(more, "cloth");
  if (cloths == nullptr) return text;
  const KeyPath units{"bake", "metres_per_unit"};
  if (find_value(own, units) == nullptr) text = with_value(text, units, *find_value(more, units));
  if (const Setting* maps = find_member(more, "maps")) {
    for (const Setting& map : as_members(*maps)) {
      const KeyPath path{"maps", map.key};
      if (find_value(own, path) == nullptr) text = with_lines(text, lines_of(automatic, path));
    }
  }
  const Setting* earlier = find_member(own, "cloth");
  const bool takes_headers = earlier == nullptr || lines_of(text, {"cloth", 0U}).starts_with("[[");
  const std::size_t first = earlier == nullptr ? 0 : as_tables(*earlier).size();
  for (std::size_t i = 0; i < as_tables(*cloths).size(); ++i) {
    text = takes_headers ? with_lines(text, lines_of(automatic, {"cloth", i}))
                         : with_value(text, {"cloth", first + i}, as_tables(*cloths)[i]);
  }
  return text;
}

}  // namespace clothbake
