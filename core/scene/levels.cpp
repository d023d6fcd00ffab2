#include "core/scene/levels.h"

#include <algorithm>
#include <map>

#include "core/base/names.h"

namespace clothbake {

LevelName split_level_name(const std::string& name) {
  constexpr std::size_t kMostDigits = 3;
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  std::string stem = lower_case(name.substr(0, digits));
  if (stem.ends_with('_')) stem.pop_back();
  if (digits == name.size() || name.size() - digits > kMostDigits || !stem.ends_with("lod"))
    return {name};
  stem.resize(stem.size() - 3);
  if (stem.empty()) return {name};
  return {name.substr(0, stem.find_last_not_of("_-. ") + 1), std::stoi(name.substr(digits))};
}

void group_levels_by_name(Scene& scene) {
  std::map<std::string, std::map<int, Index>> by_base;
  for (const Index node : scene.mesh_nodes) {
    if (levels_of(scene, node).size() > 1) continue;
    const auto [base, number] = split_level_name(scene.nodes[node].name);
    by_base[base].emplace(number.value_or(-1), node);
  }
  for (const auto& [base, levels] : by_base) {
    if (levels.size() < 2) continue;
    LevelGroup& group = scene.level_groups.emplace_back();
    for (const auto& [number, node] : levels) group.nodes.push_back(node);
  }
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

}  // namespace clothbake
