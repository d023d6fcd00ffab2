#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// A tree of boxes around triangles. One of points, such as nanoflann's, would miss a large
/// triangle beside small ones.
class TriangleTree {
 public:
  /// `points` must outlive the tree, and there must be a triangle.
  TriangleTree(std::span<const Vec3> points, std::span<const Triangle> triangles);

  /// Fits the boxes to the same points in other places. `points` must outlive their use.
  void refit(std::span<const Vec3> points);

  /// Visits, roughly nearest first, each triangle whose box is within the square root of
  /// `reach_squared` of `centre`. `visit` may lower that as it goes.
  void search(const Vec3& centre, const float& reach_squared,
              const std::function<void(const Triangle&)>& visit) const {
    search(1, triangles_, centre, reach_squared, visit);
  }

 private:
  // Node 1 is the root, and the children of node n are 2n and 2n + 1; each has half its triangles.
  const Bounds& refit(std::size_t node, std::span<const Triangle> own);
  void search(std::size_t node, std::span<const Triangle> own, const Vec3& centre,
              const float& reach_squared, const std::function<void(const Triangle&)>& visit) const;

  std::span<const Vec3> points_;
  std::vector<Triangle> triangles_;
  std::vector<Bounds> boxes_;
};

}  // namespace clothbake
