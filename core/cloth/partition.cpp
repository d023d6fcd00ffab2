#include "core/cloth/partition.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "core/base/block.h"

namespace clothbake {
namespace {

/// A part's particles should stay in the first-level cache while it is swept.
constexpr std::size_t kLargestPart = 2048;

/// Moves the lower half of `order` along its longest axis to the front.
void split(std::span<const Vec3> points, std::span<Index> order) {
  Bounds bounds;
  for (const Index point : order) include(bounds, points[point]);
  const int axis = longest_axis(bounds);
  std::ranges::nth_element(order, order.begin() + std::ssize(order) / 2, {},
                           [&](Index point) { return std::pair(points[point][axis], point); });
}

}  // namespace

Partition make_partition(std::span<const Vec3> points) {
  std::vector<Index> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  const std::size_t parts = std::bit_ceil((points.size() + kLargestPart - 1) / kLargestPart);

  // Cutting on within the parts puts neighbours side by side in memory.
  std::vector<std::span<Index>> pieces{order};
  std::vector<std::span<Index>> part_points;
  for (std::size_t count = 1; !pieces.empty(); count *= 2) {
    if (count == parts) part_points = pieces;
    std::vector<std::span<Index>> halves;
    for (const std::span<Index> piece : pieces) {
      if (piece.size() < 2) continue;
      split(points, piece);
      halves.push_back(piece.first(piece.size() / 2));
      halves.push_back(piece.subspan(piece.size() / 2));
    }
    pieces = std::move(halves);
  }

  Partition partition{
      .point_at = {}, .slot_of = std::vector<Index>(points.size()), .part_starts = {0}};
  for (const std::span<Index> part : part_points) {
    for (const Index point : part) {
      partition.slot_of[point] = static_cast<Index>(partition.point_at.size());
      partition.point_at.push_back(point);
    }
    partition.point_at.resize(blocks_for(partition.point_at.size() + 1) * kBlockSize, kNoIndex);
    partition.part_starts.push_back(static_cast<Index>(partition.point_at.size()));
  }
  return partition;
}

std::size_t common_node(const Partition& partition, Index slot, Index other_slot) {
  const auto node_of = [&](Index each) {
    const auto after = std::ranges::upper_bound(partition.part_starts, each);
    return part_count(partition) + static_cast<std::size_t>(after - partition.part_starts.begin()) -
           1;
  };
  const std::size_t node = node_of(slot);
  return node >> std::bit_width(node ^ node_of(other_slot));
}

std::size_t first_part(const Partition& partition, std::size_t node) {
  while (node < part_count(partition)) node *= 2;
  return node - part_count(partition);
}

}  // namespace clothbake
