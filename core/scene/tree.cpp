#include "core/scene/tree.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {

Index add_node(Scene& scene, Node node) {
  scene.nodes.push_back(std::move(node));
  return scene.parents_first.emplace_back(static_cast<Index>(scene.nodes.size() - 1));
}

Index helper_of(const Scene& scene, Index node) {
  const Index parent = scene.nodes[node].parent;
  return parent != kNoIndex && scene.nodes[parent].is_helper ? parent : kNoIndex;
}

Index give_helper(Scene& scene, Index node) {
  if (helper_of(scene, node) != kNoIndex) return helper_of(scene, node);
  const auto helper = static_cast<Index>(scene.nodes.size());
  scene.nodes.push_back({.name = scene.nodes[node].name + " (scale helper)",
                         .parent = scene.nodes[node].parent,
                         .is_helper = true});
  scene.nodes[node].parent = helper;
  scene.parents_first.insert(std::ranges::find(scene.parents_first, node), helper);
  return helper;
}

Index real_parent(const Scene& scene, Index node) {
  const Index helper = helper_of(scene, node);
  return scene.nodes[helper == kNoIndex ? node : helper].parent;
}

void order_nodes(Scene& scene) {
  enum class State { kUnseen, kOnPath, kListed };
  std::vector<State> states(scene.nodes.size(), State::kUnseen);
  scene.parents_first.clear();
  for (Index start = 0; start < scene.nodes.size(); ++start) {
    std::vector<Index> path;
    for (Index node = start; node != kNoIndex && states[node] != State::kListed;
         node = scene.nodes[node].parent) {
      if (states[node] == State::kOnPath) {
        fail(Fault::kInput, "node {} is its own ancestor, in a cycle; export the file again",
             in_quotes(scene.nodes[node].name));
      }
      states[node] = State::kOnPath;
      path.push_back(node);
    }
    for (const Index node : path) states[node] = State::kListed;
    scene.parents_first.insert(scene.parents_first.end(), path.rbegin(), path.rend());
  }
}

}  // namespace clothbake
