#pragma once

#include <span>
#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// The triangles around each point.
class Fans {
 public:
  Fans(std::size_t point_count, std::span<const Triangle> triangles);

  [[nodiscard]] std::span<const Index> around(Index point) const {
    return std::span(triangles_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

 private:
  std::vector<Index> starts_;
  std::vector<Index> triangles_;
};

/// An edge between two triangles, or at the border of one.
struct Edge {
  Index a = 0;
  Index b = 0;
  Index left = 0;          ///< A triangle.
  Index right = kNoIndex;  ///< The other triangle; kNoIndex at a border.
};

/// All edges, ordered by their points. One with n > 2 triangles is listed n - 1 times, as a
/// chain of pairs.
std::vector<Edge> find_edges(const Surface& surface);
std::vector<Edge> find_edges(const Surface& surface, const Fans& fans);

}  // namespace clothbake
