#include "io/spec/overrides.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/settings/bake_settings.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

constexpr std::string_view kClothPrefix = "cloth.";
constexpr std::ptrdiff_t kMostDots = 64;

std::vector<Setting>& members_of(Setting& table) {
  as_members(table);
  return std::get<Table>(table.value).members;
}

std::span<Setting> tables_of(Setting& setting) {
  auto* list = std::get_if<List>(&setting.value);
  return list != nullptr ? std::span(list->items) : std::span(&setting, 1);
}

/// Returns the member called `key`. If there is none, adds an empty table attributed to `place`.
Setting& member_at(Setting& table, std::string_view key, const std::string& place) {
  std::vector<Setting>& members = members_of(table);
  const auto found = std::ranges::find(members, key, &Setting::key);
  return found != members.end() ? *found
                                : members.emplace_back(Setting{std::string(key), place, Table{}});
}

void set(Setting& table, std::string_view path, const Setting& setting) {
  const std::size_t dot = path.find('.');
  Setting& member = member_at(table, path.substr(0, dot), setting.place);
  if (dot != std::string_view::npos) return set(member, path.substr(dot + 1), setting);
  member.place = setting.place;
  member.value = setting.value;
  member.folder = setting.folder;
}

/// Returns a cloth's `name`, or else the names of its meshes.
std::vector<std::string> names_of(const Setting& cloth) {
  const Setting* name = find_member(cloth, "name");
  if (name == nullptr) name = find_member(cloth, "mesh");
  return name == nullptr ? std::vector<std::string>() : as_texts(*name);
}

/// The name of a cloth with which `path` begins; empty if it goes straight on to a key. Names may
/// have dots in them, so the longest counts.
std::string leading_name(std::string_view path, std::span<const Setting> cloths,
                         const std::string& place) {
  std::vector<std::string> names;
  std::string longest;
  for (const Setting& cloth : cloths) {
    for (const std::string& name : names_of(cloth)) {
      if (path.starts_with(name + ".") && name.size() > longest.size()) longest = name;
      names.push_back(name);
    }
  }
  const std::string_view first = path.substr(0, path.find('.'));
  const bool is_key = first == path || is_cloth_table_key(first);
  if (longest.empty() && !is_key) {
    const std::string_view wanted = path.substr(0, path.rfind('.'));
    fail(Fault::kUsage, "{}: no cloth named {}; {}", place, in_quotes(wanted),
         suggestion(wanted, names));
  }
  return longest;
}

/// Whether a member of a cloth would overrule the key that is being set, and so has to go.
bool gives_way(const Setting& member, std::string_view key) {
  return std::ranges::count(overruling_keys(key), member.key) > 0 &&
         (key != "fabric" || !member.place.starts_with("--set"));
}

void set_in_cloths(Setting& root, std::string_view path, const Setting& setting) {
  const Setting* existing = find_member(root, "cloth");
  if (existing == nullptr || as_tables(*existing).empty()) {
    fail(Fault::kUsage, "{}: there is no cloth to change; add --cloth NAME or -s SPEC",
         setting.place);
  }
  const std::span<Setting> cloths = tables_of(member_at(root, "cloth", setting.place));
  const std::string name = leading_name(path, cloths, setting.place);
  if (!name.empty()) path.remove_prefix(name.size() + 1);
  for (Setting& cloth : cloths) {
    if (!name.empty() && std::ranges::count(names_of(cloth), name) == 0) continue;
    set(cloth, path, setting);
    std::erase_if(members_of(cloth), [&](const Setting& each) { return gives_way(each, path); });
  }
}

}  // namespace

std::vector<std::string> overruling_keys(std::string_view key) {
  if (key == "quality") return {"substeps_per_second"};
  if (key == "fabric") return {"bending_stiffness", "damping", "density"};
  return {};
}

bool is_cloth_table_key(std::string_view key) {
  return key == "fade" || key == "paint" ||
         std::ranges::find(kCoefficients, key, &Coefficient::name) != kCoefficients.end();
}

Override parse_override(const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string path(trimmed(std::string_view(assignment).substr(0, equals)));
  if (equals == std::string::npos || path.empty() || std::ranges::count(path, '.') > kMostDots) {
    fail(Fault::kUsage, "--set {}: write KEY=VALUE, as in --set cloth.damping=0.2",
         in_quotes(assignment));
  }
  return {path,
          parse_value(trimmed(std::string_view(assignment).substr(equals + 1)), "--set " + path)};
}

Setting overridden(Setting root, std::span<const Override> changes) {
  for (const auto& [path, setting] : changes) {
    const std::string list = path.substr(0, path.find('.'));
    if ((list == "skin" || list == "garment" || list == "clip") && list != path &&
        find_member(root, list) != nullptr) {
      for (Setting& table : tables_of(member_at(root, list, setting.place))) {
        set(table, std::string_view(path).substr(list.size() + 1), setting);
      }
    } else if (path.starts_with(kClothPrefix)) {
      set_in_cloths(root, std::string_view(path).substr(kClothPrefix.size()), setting);
    } else {
      set(root, path, setting);
    }
  }
  return root;
}

}  // namespace clothbake
