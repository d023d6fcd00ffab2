#include "io/spec/read_bone_map.h"

#include "io/spec/spec.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

/// TOML takes a name such as `thigh.L`, if it is not in quotes, for a key in a table.
void add_entries(const Setting& table, const std::string& prefix,
                 std::vector<BoneMapEntry>& entries) {
  for (const Setting& each : as_members(table)) {
    if (std::holds_alternative<Table>(each.value)) {
      add_entries(each, prefix + each.key + '.', entries);
    } else if (const auto* name = std::get_if<std::string>(&each.value)) {
      entries.push_back({prefix + each.key, *name, each.place});
    } else {
      refuse(each, "the name of a bone in the clips, or \"\" for none");
    }
  }
}

}  // namespace

std::vector<BoneMapEntry> read_bone_map(const Path& path) {
  std::vector<BoneMapEntry> entries;
  add_entries(load_spec(path), "", entries);
  return entries;
}

}  // namespace clothbake
