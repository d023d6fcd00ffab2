#include "core/cloth/partition.h"

#include <algorithm>
#include <utility>

#include "core/base/block.h"
#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

/// The fewest points in a band. Narrower bands would leave too many lanes of their batches empty.
constexpr std::size_t kSmallestBand = 800;

/// The band count is 1 or a multiple of this, so that two threads each get as many even bands as
/// odd ones.
constexpr std::size_t kBandsInGroup = 4;

/// Appends the points that are connected to `start`, breadth first, and marks them with `mark`.
void walk(const Surface& surface, const Fans& fans, Index start, char mark,
          std::vector<char>& marks, std::vector<Index>& order) {
  marks[start] = mark;
  order.push_back(start);
  for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
    for (const Index triangle : fans.around(order[next])) {
      for (const Index corner : surface.triangles[triangle]) {
        if (std::exchange(marks[corner], mark) != mark) order.push_back(corner);
      }
    }
  }
}

/// Each piece is walked from a far end, which keeps neighbours near in the order: Cuthill and
/// McKee, "Reducing the bandwidth of sparse symmetric matrices", 1969.
std::vector<Index> level_order(const Surface& surface, const Fans& fans) {
  std::vector<Index> order;
  std::vector<char> marks(surface.points.size(), 0);
  for (Index point = 0; point < surface.points.size(); ++point) {
    if (marks[point] != 0) continue;
    std::vector<Index> trial;
    walk(surface, fans, point, 1, marks, trial);
    walk(surface, fans, trial.back(), 2, marks, order);
  }
  return order;
}

/// Returns the longest range of `order` that the triangles around any one point span.
std::size_t widest_fan(const Surface& surface, const Fans& fans, std::span<const Index> order) {
  std::vector<Index> places(order.size());
  for (Index place = 0; place < order.size(); ++place) places[order[place]] = place;
  std::size_t widest = 0;
  for (Index point = 0; point < places.size(); ++point) {
    Index lowest = places[point];
    Index highest = lowest;
    for (const Index triangle : fans.around(point)) {
      for (const Index corner : surface.triangles[triangle]) {
        lowest = std::min(lowest, places[corner]);
        highest = std::max(highest, places[corner]);
      }
    }
    widest = std::max<std::size_t>(widest, highest - lowest + 1);
  }
  return widest;
}

/// Sorts points spatially, by splitting them recursively across their longest axis. Splits fall on
/// block boundaries until a single block is left.
void sort_into_blocks(std::span<const Vec3> points, std::span<Index> order) {
  if (order.size() < 2) return;
  Bounds bounds;
  for (const Index point : order) include(bounds, points[point]);
  const int axis = longest_axis(bounds);
  const std::size_t half =
      order.size() > kBlockSize ? blocks_for(order.size()) / 2 * kBlockSize : order.size() / 2;
  std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](Index point) { return std::pair(points[point][axis], point); });
  sort_into_blocks(points, order.first(half));
  sort_into_blocks(points, order.subspan(half));
}

}  // namespace

Partition make_partition(const Surface& surface) {
  const std::size_t count = surface.points.size();
  const Fans fans(count, surface.triangles);
  std::vector<Index> order = level_order(surface, fans);
  const std::size_t smallest = std::max(kSmallestBand, widest_fan(surface, fans, order));
  const std::size_t bands =
      std::max<std::size_t>(count / smallest / kBandsInGroup * kBandsInGroup, 1);

  Partition partition{.slot_of = std::vector<Index>(count), .band_starts = {0}};
  for (Index band = 0; band < bands; ++band) {
    const std::size_t first = count * band / bands;
    const std::span<Index> own =
        std::span(order).subspan(first, count * (band + 1) / bands - first);
    sort_into_blocks(surface.points, own);
    for (const Index point : own) {
      partition.slot_of[point] = static_cast<Index>(partition.point_at.size());
      partition.point_at.push_back(point);
    }
    partition.block_bands.resize(blocks_for(partition.point_at.size() + 1), band);
    partition.point_at.resize(partition.block_bands.size() * kBlockSize, kNoIndex);
    partition.band_starts.push_back(static_cast<Index>(partition.point_at.size()));
  }
  return partition;
}

std::size_t band_of(const Partition& partition, Index slot) {
  return partition.block_bands[slot / kBlockSize];
}

}  // namespace clothbake
