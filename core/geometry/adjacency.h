// Mesh connectivity: the triangles around each point, and the edges with their triangles.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// A lookup table from each point to the triangles that use it.
class Fans {
 public:
  Fans(std::size_t point_count, std::span<const Triangle> triangles);

  /// Returns the indices of the triangles that have `point` as a corner.
  [[nodiscard]] std::span<const Index> around(Index point) const {
    return std::span(triangles_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

 private:
  std::vector<Index> starts_;
  std::vector<Index> triangles_;
};

/// An edge from point `a` to point `b`, with the one or two triangles that share it.
struct Edge {
  Index a = 0;
  Index b = 0;
  Index left = 0;          ///< The index of one adjacent triangle.
  Index right = kNoIndex;  ///< The other adjacent triangle; kNoIndex on a boundary.
};

/// Returns all edges, sorted by their points. A non-manifold edge with n > 2 triangles is listed n
/// - 1 times, as a chain of pairs.
std::vector<Edge> find_edges(const Surface& surface);
std::vector<Edge> find_edges(const Surface& surface, const Fans& fans);

}  // namespace clothbake
