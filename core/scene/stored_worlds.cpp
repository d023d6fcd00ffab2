#include "core/scene/stored_worlds.h"

#include "core/scene/pose.h"

namespace clothbake {

const Matrix& StoredWorlds::of(Index node) {
  std::vector<Index> unknown;
  for (Index each = node; each != kNoIndex && !known_.contains(each);
       each = scene_.nodes[each].parent) {
    unknown.push_back(each);
  }
  for (; !unknown.empty(); unknown.pop_back()) {
    const Node& own = scene_.nodes[unknown.back()];
    const Matrix local = local_matrix(own, own.transform);
    known_.emplace(unknown.back(), own.parent == kNoIndex ? local : known_.at(own.parent) * local);
  }
  return known_.at(node);
}

}  // namespace clothbake
