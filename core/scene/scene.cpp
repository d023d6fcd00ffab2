#include "core/scene/scene.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/levels.h"

namespace clothbake {
namespace {

Index first_skin_with(const Scene& scene, Index joint) {
  for (Index skin = 0; skin < scene.skins.size(); ++skin) {
    const std::vector<Index>& joints = scene.skins[skin].joints;
    if (std::ranges::find(joints, joint) != joints.end()) return skin;
  }
  return kNoIndex;
}

}  // namespace

std::vector<std::string> node_names(const Scene& scene, std::span<const Index> nodes) {
  std::vector<std::string> names;
  for (const Index node : nodes) names.push_back(scene.nodes[node].name);
  return names;
}

std::vector<std::string> clip_names(const Scene& scene) {
  std::vector<std::string> names(scene.clips.size());
  std::ranges::transform(scene.clips, names.begin(), &Clip::name);
  return names;
}

std::string other_name(const Scene& scene, Index node) {
  const Node& own = scene.nodes[node];
  const bool is_unnamed = own.parent != kNoIndex && own.name == fmt::format("node_{}", node);
  return group_name(is_unnamed ? scene.nodes[own.parent].name : own.name);
}

std::vector<Index> find_mesh_nodes(const Scene& scene, std::span<const std::string> wanted) {
  const std::vector<std::string> names = node_names(scene, scene.mesh_nodes);
  std::vector<std::string> others;
  for (const Index node : scene.mesh_nodes) others.push_back(other_name(scene, node));
  std::set<std::size_t> places;
  for (const std::string& each : wanted) {
    const bool is_other =
        std::ranges::count(names, each) == 0 && std::ranges::count(others, each) > 0;
    std::ranges::copy(find_names(each, is_other ? others : names, "mesh node"),
                      std::inserter(places, places.end()));
  }
  std::vector<Index> nodes;
  nodes.reserve(places.size());
  for (const std::size_t place : places) nodes.push_back(scene.mesh_nodes[place]);
  return nodes;
}

std::vector<std::string> material_names(const Scene& scene) {
  std::set<std::string> names;
  for (const Index node : scene.mesh_nodes) {
    for (const Primitive& primitive : mesh_of(scene, node).primitives) {
      names.insert(primitive.material);
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> attribute_names(const Scene& scene) {
  std::set<std::string> names;
  for (const Index node : scene.mesh_nodes) {
    for (const Attribute& attribute : mesh_of(scene, node).attributes) names.insert(attribute.name);
  }
  return {names.begin(), names.end()};
}

bool has_attribute(const Scene& scene, std::string_view name) {
  return std::ranges::any_of(scene.mesh_nodes, [&](Index node) {
    return find_attribute(mesh_of(scene, node), name) != nullptr;
  });
}

Index find_node(const Scene& scene, const std::string& name) {
  Index found = kNoIndex;
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].name != name) continue;
    if (first_skin_with(scene, node) != kNoIndex) return node;
    found = std::min(found, node);
  }
  if (found == kNoIndex) {
    fail(Fault::kUsage, "no node named {}; {}", in_quotes(name),
         suggestion(name, node_names(scene, scene.parents_first)));
  }
  return found;
}

std::size_t depth_of(const Scene& scene, Index node) {
  std::size_t depth = 0;
  for (; node != kNoIndex; node = scene.nodes[node].parent) ++depth;
  return depth;
}

bool is_at_or_under(const Scene& scene, Index node, Index ancestor) {
  while (node != kNoIndex && node != ancestor) node = scene.nodes[node].parent;
  return node != kNoIndex;
}

Index common_ancestor(const Scene& scene, Index a, Index b) {
  std::size_t depth_a = depth_of(scene, a);
  std::size_t depth_b = depth_of(scene, b);
  while (a != b) {
    if (depth_a >= depth_b) {
      a = scene.nodes[a].parent;
      --depth_a;
    } else {
      b = scene.nodes[b].parent;
      --depth_b;
    }
  }
  return a;
}

Index skin_carrying(const Scene& scene, Index node) {
  Index skin = scene.nodes[node].skin;
  for (; skin == kNoIndex && node != kNoIndex; node = scene.nodes[node].parent) {
    skin = first_skin_with(scene, node);
  }
  return skin;
}

}  // namespace clothbake
