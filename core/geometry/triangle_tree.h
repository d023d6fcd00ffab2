// A deterministic bounding volume hierarchy (BVH) over triangles, for proximity queries.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// A BVH of axis-aligned boxes around triangles. A tree of points, such as nanoflann's, would miss
/// a large triangle beside small ones.
class TriangleTree {
 public:
  static constexpr std::size_t kLargestLeaf = 4;  ///< The most triangles in a leaf.

  /// Builds the tree. `points` must outlive it, and `triangles` must not be empty.
  TriangleTree(std::span<const Vec3> points, std::span<const Triangle> triangles);

  /// Refits the boxes to new positions of the same points. `points` must stay alive for as long as
  /// the tree uses them.
  void refit(std::span<const Vec3> points);

  /// Visits, roughly nearest first, the triangles in each leaf whose squared distance from `centre`
  /// is below `reach_squared`. `visit` may lower `reach_squared` to prune the rest of the search.
  void search(const Vec3& centre, const float& reach_squared,
              const std::function<void(const Triangle&)>& visit) const {
    search(1, triangles_, centre, reach_squared, visit);
  }

  /// Visits the triangles in each leaf whose box, and whose ancestors' boxes, satisfy `enters`.
  template <class Enters, class Visit>
  void traverse(const Enters& enters, const Visit& visit) const {
    traverse(1, triangles_, enters, visit);
  }

 private:
  template <class Enters, class Visit>
  void traverse(std::size_t node, std::span<const Triangle> own, const Enters& enters,
                const Visit& visit) const {
    if (!enters(boxes_[node])) return;
    if (own.size() <= kLargestLeaf) {
      for (const Triangle& triangle : own) visit(triangle);
      return;
    }
    traverse(2 * node, own.first(own.size() / 2), enters, visit);
    traverse(2 * node + 1, own.subspan(own.size() / 2), enters, visit);
  }

  // Node 1 is the root, and the children of node n are 2n and 2n + 1; each has half its triangles.
  const Bounds& refit(std::size_t node, std::span<const Triangle> own);
  void search(std::size_t node, std::span<const Triangle> own, const Vec3& centre,
              const float& reach_squared, const std::function<void(const Triangle&)>& visit) const;

  std::span<const Vec3> points_;
  std::vector<Triangle> triangles_;
  std::vector<Bounds> boxes_;
};

}  // namespace clothbake
