#include "core/scene/levels.h"

#include <algorithm>
#include <map>

#include "core/base/names.h"

namespace clothbake {

LevelName split_level_name(const std::string& name) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr std::size_t kMostDigits = 3;
  std::string own = name;
  const std::size_t dot = name.find_last_not_of(kDigits);
  if (dot != std::string::npos && dot > 0 && name[dot] == '.' &&
      name.size() - dot == kMostDigits + 1) {
    own.resize(dot);
  }

  const std::size_t digits = own.find_last_not_of(kDigits) + 1;
  std::string stem = lower_case(own.substr(0, digits));
  if (stem.ends_with('_')) stem.pop_back();
  if (digits == own.size() || own.size() - digits > kMostDigits || !stem.ends_with("lod")) {
    return {own};
  }
  stem.resize(stem.size() - 3);
  return {own.substr(0, stem.find_last_not_of("_-. ") + 1), std::stoi(own.substr(digits))};
}

void group_levels_by_name(Scene& scene) {
  // Under each name, a second node of one level starts a second group.
  std::map<std::string, std::vector<std::map<int, Index>>> by_base;
  for (const Index node : scene.mesh_nodes) {
    if (levels_of(scene, node).size() > 1) continue;
    LevelName name = split_level_name(scene.nodes[node].name);
    for (Index above = scene.nodes[node].parent; !name.number && above != kNoIndex;
         above = scene.nodes[above].parent) {
      name.number = split_level_name(scene.nodes[above].name).number;
    }
    std::vector<std::map<int, Index>>& groups = by_base[name.base];
    const auto takes = [&](std::map<int, Index>& group) {
      return group.emplace(name.number.value_or(-1), node).second;
    };
    if (std::ranges::none_of(groups, takes)) takes(groups.emplace_back());
  }
  for (const auto& [base, groups] : by_base) {
    for (const std::map<int, Index>& levels : groups) {
      if (levels.size() < 2) continue;
      LevelGroup& group = scene.level_groups.emplace_back();
      for (const auto& [number, node] : levels) group.nodes.push_back(node);
    }
  }
}

std::string group_name(const std::string& name) {
  const auto [base, number] = split_level_name(name);
  return number ? base : name;
}

std::vector<Index> levels_of(const Scene& scene, Index node) {
  for (const LevelGroup& group : scene.level_groups) {
    if (std::ranges::find(group.nodes, node) != group.nodes.end()) return group.nodes;
  }
  return {node};
}

std::vector<Index> finest_levels(const Scene& scene, std::span<const Index> nodes) {
  std::vector<Index> finest;
  std::ranges::copy_if(nodes, std::back_inserter(finest), [&](Index node) {
    const std::vector<Index> levels = levels_of(scene, node);
    return *std::ranges::find_first_of(levels, nodes) == node;
  });
  return finest;
}

void warn_of_levels_left_out(const Scene& scene, std::span<const Index> covered,
                             std::string_view tables, Warnings& warnings) {
  for (const LevelGroup& group : scene.level_groups) {
    std::vector<Index> left_out = group.nodes;
    std::erase_if(left_out, [&](Index node) { return std::ranges::count(covered, node) > 0; });
    if (left_out.empty() || left_out.size() == group.nodes.size()) continue;
    warnings.add(
        "no {} has these levels of detail of {}; add them to its `mesh` if they should move alike: "
        "{}",
        tables, in_quotes(scene.nodes[group.nodes.front()].name),
        listed(node_names(scene, left_out)));
  }
}

}  // namespace clothbake
