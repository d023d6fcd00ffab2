// Short edges collapse onto one of their ends, as in Botsch and Kobbelt, "A remeshing approach to
// multiresolution modeling", 2004.
#include "core/geometry/coarsen.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/cancellation.h"
#include "core/base/statistics.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/locality.h"

namespace clothbake {
namespace {

// Edge lengths, as fractions of the length that a pass aims at.
constexpr float kShortEdge = 0.8F;
constexpr float kLongEdge = 1.6F;

/// Edges are processed in runs of this many, a patch of the surface that fits in the CPU's cache.
constexpr std::size_t kEdgesAtOnce = 4096;

constexpr float kWorstShape = 0.3F;
constexpr float kStraightEnough = 0.8F;  ///< The cosine of the sharpest bend that is no corner.

/// Returns a triangle's quality: 1 if it is equilateral, 0 if it is degenerate.
float shapeliness(std::span<const Vec3> points, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const float squares = squared_length(points[a] - points[b]) +
                        squared_length(points[b] - points[c]) +
                        squared_length(points[c] - points[a]);
  return 6.928F * area(points, triangle) / squares;
}

/// A point's neighbours along feature lines, which are boundaries and the outline of the pins.
struct Lines {
  std::array<Index, 2> ends{};
  Index count = 0;
};

/// Runs one pass of edge collapses, in which no triangle changes twice.
class Collapser {
 public:
  Collapser(const Surface& surface, const std::vector<bool>& is_pinned, float length,
            float tolerance)
      : surface_(surface),
        is_pinned_(is_pinned),
        length_(length),
        tolerance_(tolerance),
        fans_(surface.points.size(), surface.triangles),
        lines_(surface.points.size()),
        marks_(surface.points.size(), 0),
        is_touched_(surface.points.size(), false),
        triangles_(surface.triangles) {}

  std::vector<Triangle> run() {
    std::vector<Edge> edges = find_edges(surface_, fans_);
    for (const Edge& edge : edges) {
      if (!is_line(edge)) continue;
      for (const auto& [from, to] : {std::pair(edge.a, edge.b), std::pair(edge.b, edge.a)}) {
        lines_[from].ends[lines_[from].count++ % 2] = to;
      }
    }
    for (std::size_t first = 0; first < edges.size(); first += kEdgesAtOnce) {
      collapse_shortest_first(
          std::span(edges).subspan(first, std::min(kEdgesAtOnce, edges.size() - first)));
    }
    std::erase_if(triangles_, [](const Triangle& each) {
      return each[0] == each[1] || each[1] == each[2] || each[2] == each[0];
    });
    return std::move(triangles_);
  }

 private:
  void collapse_shortest_first(std::span<const Edge> edges) {
    std::vector<std::uint64_t>
        order;  // Length, then edge index. Positive floats sort as their bits do.
    for (Index i = 0; i < edges.size(); ++i) {
      const float length = distance(edges[i].a, edges[i].b);
      if (length < kShortEdge * length_ && !is_touched_[edges[i].a] && !is_touched_[edges[i].b]) {
        order.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(length)} << 32U | i);
      }
    }
    std::ranges::sort(order);
    for (const std::uint64_t entry : order) {
      const auto& [a, b, left, right] = edges[static_cast<Index>(entry)];
      if (is_touched_[a] || is_touched_[b]) continue;
      const float forward = worst_after(a, b);
      const float backward = worst_after(b, a);
      if (std::max(forward, backward) <= 0) continue;
      if (shared_neighbours(a, b) != (right == kNoIndex ? 1 : 2)) continue;
      forward >= backward ? collapse(a, b) : collapse(b, a);
    }
  }

  [[nodiscard]] float distance(Index a, Index b) const {
    return glm::distance(surface_.points[a], surface_.points[b]);
  }

  /// Returns whether the edge is on a boundary or on the outline of the pinned region.
  [[nodiscard]] bool is_line(const Edge& edge) const {
    const auto is_held = [&](Index triangle) {
      return is_pinned_[third_corner(surface_.triangles[triangle], edge.a, edge.b)];
    };
    return edge.right == kNoIndex || (is_pinned_[edge.a] && is_pinned_[edge.b] &&
                                      !(is_held(edge.left) && is_held(edge.right)));
  }

  /// Counts the neighbours that `a` and `b` share. If there are any besides the tips of the edge's
  /// own triangles, a collapse would pinch the surface.
  int shared_neighbours(Index a, Index b) {
    const Index mark = ++mark_;
    for (const Index triangle : fans_.around(a)) {
      for (const Index corner : triangles_[triangle]) marks_[corner] = mark;
    }
    int count = -2;  // For the two ends.
    for (const Index triangle : fans_.around(b)) {
      for (const Index corner : triangles_[triangle]) {
        count += std::exchange(marks_[corner], 0) == mark ? 1 : 0;
      }
    }
    return count;
  }

  /// Returns whether `from` may collapse onto `to`. A point on a feature line may only slide along
  /// it, and a pin may only move onto a pin.
  [[nodiscard]] bool may_leave(Index from, Index to) const {
    const auto& [line, count] = lines_[from];
    if (is_pinned_[from] && !is_pinned_[to]) return false;
    if (count == 0) return true;
    if (count != 2 || std::ranges::count(line, to) == 0) return false;
    const auto& points = surface_.points;
    return glm::dot(unit_or(points[from] - points[line[0]], Vec3(0)),
                    unit_or(points[line[1]] - points[from], Vec3(0))) > kStraightEnough;
  }

  /// Returns the worst triangle quality after the collapse, or 0 if it would spoil the surface.
  [[nodiscard]] float worst_after(Index from, Index to) const {
    if (!may_leave(from, to)) return 0.0F;
    const auto& points = surface_.points;
    float before = kWorstShape;
    float after = kInfinity;
    for (const Index index : fans_.around(from)) {
      const Triangle& old = triangles_[index];
      before = std::min(before, shapeliness(points, old));
      if (std::ranges::count(old, to) > 0) continue;
      Triangle moved = old;
      std::ranges::replace(moved, from, to);
      const auto is_far = [&](Index corner) {
        return distance(to, corner) > std::max(kLongEdge * length_, distance(from, corner));
      };
      const Vec3 normal = unit_or(area_vector(points, moved), Vec3(0));
      const float turn = glm::dot(unit_or(area_vector(points, old), Vec3(0)), normal);
      const bool leaves_surface =
          std::abs(glm::dot(points[from] - points[to], normal)) > tolerance_;
      if (std::ranges::any_of(moved, is_far) || turn < 0.5F || leaves_surface) return 0.0F;
      after = std::min(after, shapeliness(points, moved));
    }
    return after < before || std::isinf(after) ? 0.0F : after;
  }

  void collapse(Index from, Index to) {
    for (const Index index : fans_.around(from)) {
      for (const Index corner : triangles_[index]) is_touched_[corner] = true;
      std::ranges::replace(triangles_[index], from, to);
    }
  }

  const Surface& surface_;
  const std::vector<bool>& is_pinned_;
  float length_;
  float tolerance_;
  Fans fans_;
  std::vector<Lines> lines_;  ///< For each point.
  std::vector<Index> marks_;  ///< For each point, the last `mark_` that it was given.
  Index mark_ = 0;
  std::vector<bool> is_touched_;
  std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> coarsen(const Surface& surface, const std::vector<bool>& is_pinned,
                              float length) {
  return coarsen(surface, is_pinned, length, kInfinity);
}

std::vector<Triangle> coarsen(const Surface& surface, const std::vector<bool>& is_pinned,
                              float length, float tolerance) {
  constexpr int kMostPasses = 200;
  Surface coarse = surface;
  std::vector<bool> pins;
  std::vector<Index> originals = make_local(coarse);
  // Aiming a little higher each time keeps the cells even.
  float aim = quantile(longest_edges(coarse), 0.5);
  for (int pass = 0; pass < kMostPasses; ++pass) {
    throw_if_cancelled();
    coarse.points.clear();
    pins.clear();
    for (const Index point : originals) {
      coarse.points.push_back(surface.points[point]);
      pins.push_back(is_pinned[point]);
    }
    aim = std::min(1.15F * aim, length);
    const std::size_t before = coarse.triangles.size();
    coarse.triangles = Collapser(coarse, pins, aim, tolerance).run();
    std::vector<Index> kept = compact(coarse.triangles);
    for (Index& point : kept) point = originals[point];
    originals = std::move(kept);
    if (aim == length && 200 * (before - coarse.triangles.size()) < before) break;
  }
  for (Triangle& triangle : coarse.triangles) {
    for (Index& corner : triangle) corner = originals[corner];
  }
  return coarse.triangles;
}

}  // namespace clothbake
