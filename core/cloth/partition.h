// The order in which the solver keeps particles. It comes from the mesh alone, so that any
// number of threads does the same sums.
#pragma once

#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Points cut in half again and again, down to compact parts. Each part has whole blocks of
/// slots, of which at least the last is spare.
///
/// The cuts form a binary tree. Its root is node 1, the children of node n are 2n and 2n + 1, and
/// part p is node `part_count + p`.
struct Partition {
  std::vector<Index> point_at;     ///< For each slot, its point, or kNoIndex if it is spare.
  std::vector<Index> slot_of;      ///< For each point.
  std::vector<Index> part_starts;  ///< Each part's first slot, and then the number of slots.
};

Partition make_partition(std::span<const Vec3> points);

/// Always a power of two.
inline std::size_t part_count(const Partition& partition) {
  return partition.part_starts.size() - 1;
}

/// The lowest node of the tree that holds both slots.
std::size_t common_node(const Partition& partition, Index slot, Index other_slot);

/// The first of the parts under `node`.
std::size_t first_part(const Partition& partition, std::size_t node);

}  // namespace clothbake
