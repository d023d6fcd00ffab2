#include "core/geometry/locality.h"

#include <algorithm>
#include <numeric>

namespace clothbake {
namespace {

constexpr unsigned kBitsPerAxis = 10;

/// Puts two zeros after each bit.
Index spread_bits(Index bits) {
  bits = (bits | bits << 16U) & 0x0300'00FFU;
  bits = (bits | bits << 8U) & 0x0300'F00FU;
  bits = (bits | bits << 4U) & 0x030C'30C3U;
  return (bits | bits << 2U) & 0x0924'9249U;
}

/// A stable counting sort, by keys below `key_count`.
template <class Item, class Key>
void sort_by_counting(std::vector<Item>& items, std::size_t key_count, const Key& key) {
  std::vector<Index> starts(key_count + 1, 0);
  for (const Item& item : items) ++starts[key(item) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Item> sorted(items.size());
  for (const Item& item : items) sorted[starts[key(item)]++] = item;
  items = std::move(sorted);
}

}  // namespace

std::vector<Index> local_order(std::span<const Vec3> points) {
  constexpr Index kLastCell = (1U << kBitsPerAxis) - 1;
  const Bounds bounds = bounds_of(points);
  const float size = diagonal(bounds);
  std::vector<std::pair<Index, Index>> codes(points.size());
  for (Index i = 0; i < points.size(); ++i) {
    codes[i].second = i;
    for (int axis = 0; axis < 3; ++axis) {
      const float share = (points[i][axis] - bounds.min[axis]) / size;
      const Index cell = share > 0 && share <= 1 ? static_cast<Index>(share * kLastCell) : 0;
      codes[i].first |= spread_bits(cell) << static_cast<unsigned>(axis);
    }
  }
  for (unsigned shift = 0; shift < 3 * kBitsPerAxis; shift += kBitsPerAxis) {
    sort_by_counting(codes, kLastCell + 1,
                     [&](const auto& code) { return code.first >> shift & kLastCell; });
  }
  std::vector<Index> order(points.size());
  std::ranges::transform(codes, order.begin(), [](const auto& code) { return code.second; });
  return order;
}

std::vector<Index> make_local(Surface& surface) {
  std::vector<Index> order = local_order(surface.points);
  std::vector<Index> numbers(order.size());
  std::vector<Vec3> points(order.size());
  for (Index i = 0; i < order.size(); ++i) {
    numbers[order[i]] = i;
    points[i] = surface.points[order[i]];
  }
  surface.points = std::move(points);
  for (Triangle& triangle : surface.triangles) {
    for (Index& corner : triangle) corner = numbers[corner];
  }
  sort_by_counting(surface.triangles, order.size(),
                   [](const Triangle& each) { return std::ranges::min(each); });
  return order;
}

}  // namespace clothbake
