#include "core/geometry/weld.h"

#include <algorithm>
#include <bit>

namespace clothbake {
namespace {

constexpr double kTolerance = 1e-6;  ///< As a share of the diagonal.
constexpr double kCellSize = 32.0;   ///< In tolerances: most searches stay within one cell.

/// Chains of items, found by a hash of three whole numbers.
class HashChains {
 public:
  explicit HashChains(std::size_t capacity) : heads_(std::bit_ceil(2 * capacity + 1), kNoIndex) {}

  /// Adds the next item; items count from 0.
  void add(const Triangle& key) {
    Index& head = heads_[slot(key)];
    next_.push_back(head);
    head = static_cast<Index>(next_.size() - 1);
  }

  /// Returns an item under `key` that satisfies `accept`, or kNoIndex.
  template <class Accept>
  [[nodiscard]] Index find(const Triangle& key, const Accept& accept) const {
    Index item = heads_[slot(key)];
    while (item != kNoIndex && !accept(item)) item = next_[item];
    return item;
  }

 private:
  [[nodiscard]] std::size_t slot(const Triangle& key) const {
    std::uint64_t hash = 0;
    for (const Index part : key) hash = (hash + part) * 0x9E3779B97F4A7C15ULL;
    return (hash >> 32U) & (heads_.size() - 1);
  }

  std::vector<Index> heads_;
  std::vector<Index> next_;
};

/// Searches every cell from `low` to `high`.
template <class Accept>
Index find_in_cells(const HashChains& cells, const Triangle& low, const Triangle& high,
                    const Accept& accept) {
  for (Index x = low[0]; x <= high[0]; ++x) {
    for (Index y = low[1]; y <= high[1]; ++y) {
      for (Index z = low[2]; z <= high[2]; ++z) {
        const Index found = cells.find({x, y, z}, accept);
        if (found != kNoIndex) return found;
      }
    }
  }
  return kNoIndex;
}

}  // namespace

Weld weld(std::span<const Vec3> vertices) {
  const Bounds bounds = bounds_of(vertices);
  const double size = glm::distance(DVec3(bounds.min), DVec3(bounds.max));
  const double tolerance = std::max(kTolerance * size, 1e-30);
  const auto cell_of = [&](const DVec3& position) {
    const DVec3 cell = (position - DVec3(bounds.min)) / (kCellSize * tolerance) + 1.5;
    return Triangle{static_cast<Index>(cell.x), static_cast<Index>(cell.y),
                    static_cast<Index>(cell.z)};
  };

  Weld result;
  HashChains cells(vertices.size());
  for (Index vertex = 0; vertex < vertices.size(); ++vertex) {
    const DVec3 position(vertices[vertex]);
    Index point = find_in_cells(
        cells, cell_of(position - tolerance), cell_of(position + tolerance), [&](Index other) {
          return glm::distance(DVec3(vertices[result.first_vertex[other]]), position) <= tolerance;
        });
    if (point == kNoIndex) {
      point = static_cast<Index>(result.first_vertex.size());
      result.first_vertex.push_back(vertex);
      cells.add(cell_of(position));
    }
    result.point_of.push_back(point);
  }
  return result;
}

std::vector<Triangle> welded_triangles(std::span<const Triangle> triangles,
                                       std::span<const Index> point_of) {
  std::vector<Triangle> result;
  HashChains seen(triangles.size());
  for (const auto& [a, b, c] : triangles) {
    const Triangle corners{point_of[a], point_of[b], point_of[c]};
    Triangle key = corners;
    std::ranges::sort(key);
    if (key[0] == key[1] || key[1] == key[2]) continue;
    const auto same = [&](Index other) { return std::ranges::is_permutation(result[other], key); };
    if (seen.find(key, same) != kNoIndex) continue;
    seen.add(key);
    result.push_back(corners);
  }
  return result;
}

}  // namespace clothbake
