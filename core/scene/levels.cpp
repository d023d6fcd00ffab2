#include "core/scene/levels.h"

#include <algorithm>
#include <map>

#include "core/base/names.h"

namespace clothbake {
namespace {

/// The nodes at or under `root` that have something to draw.
std::vector<Index> meshes_under(const Scene& scene, Index root) {
  std::vector<bool> is_under(scene.nodes.size(), false);
  std::vector<Index> meshes;
  for (const Index index : scene.parents_first) {
    const Node& node = scene.nodes[index];
    is_under[index] = index == root || (node.parent != kNoIndex && is_under[node.parent]);
    if (is_under[index] && node.mesh != kNoIndex && vertex_count(mesh_of(scene, index)) > 0) {
      meshes.push_back(index);
    }
  }
  return meshes;
}

/// Adds each mesh of one LOD to the group with its base name, or else to the group at its index.
void add_level(const std::vector<Index>& meshes, std::span<LevelGroup> groups, Scene& scene) {
  const auto base = [&](Index node) { return split_level_name(scene.nodes[node].name).base; };
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (std::ranges::count(scene.mesh_nodes, meshes[i]) == 0) scene.mesh_nodes.push_back(meshes[i]);
    const auto namesake = std::ranges::find(
        groups, base(meshes[i]), [&](const LevelGroup& group) { return base(group.nodes[0]); });
    LevelGroup& group =
        namesake != groups.end() ? *namesake : groups[std::min(i, groups.size() - 1)];
    if (levels_of(scene, meshes[i]).size() == 1 &&
        std::ranges::none_of(groups, [&](const LevelGroup& each) {
          return std::ranges::count(each.nodes, meshes[i]) > 0;
        })) {
      group.nodes.push_back(meshes[i]);
    }
  }
}

}  // namespace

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

bool declare_levels(std::span<const Index> roots, Scene& scene) {
  std::vector<LevelGroup> groups;
  for (const Index mesh : meshes_under(scene, roots.front())) {
    const bool is_free =
        std::ranges::count(scene.mesh_nodes, mesh) > 0 && levels_of(scene, mesh).size() == 1;
    if (is_free) groups.push_back({{mesh}, true});
  }
  if (groups.empty()) return false;
  for (const Index coarser : roots.subspan(1)) {
    add_level(meshes_under(scene, coarser), groups, scene);
  }
  std::ranges::copy_if(groups, std::back_inserter(scene.level_groups),
                       [](const LevelGroup& group) { return group.nodes.size() > 1; });
  return true;
}

void sort_and_group_mesh_nodes(Scene& scene) {
  std::ranges::sort(scene.mesh_nodes, [&](Index a, Index b) {
    return std::tie(scene.nodes[a].name, a) < std::tie(scene.nodes[b].name, b);
  });
  group_levels_by_name(scene);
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
