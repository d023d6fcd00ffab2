#include "core/cloth/quads.h"

#include <algorithm>

#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

/// For one triangle, its hinge in each cover, or kNoIndex.
using Hinges = std::array<Index, kCovers>;

/// Assigns hinges to covers so that hardly any triangle has two in one cover. This is an edge
/// colouring of the graph of triangles, found greedily and repaired by swapping along short Kempe
/// chains.
class Colouring {
 public:
  Colouring(std::size_t triangle_count, const std::vector<Edge>& edges)
      : edges_(edges),
        hinges_(triangle_count, {kNoIndex, kNoIndex, kNoIndex}),
        cover_of_(edges.size(), 0) {
    for (Index edge = 0; edge < edges.size(); ++edge) {
      if (edges[edge].right != kNoIndex) place(edge);
    }
  }

  [[nodiscard]] std::size_t cover_of(std::size_t edge) const { return cover_of_[edge]; }

 private:
  static constexpr std::size_t kLongestChain = 64;

  [[nodiscard]] bool is_free(Index triangle, std::size_t cover) const {
    return hinges_[triangle][cover] == kNoIndex;
  }

  void assign(Index edge, std::size_t cover, Index value) {
    cover_of_[edge] = cover;
    hinges_[edges_[edge].left][cover] = value;
    hinges_[edges_[edge].right][cover] = value;
  }

  /// Frees `wanted` at `triangle` by swapping it with `spare` along the chain that alternates
  /// between them, unless that chain is long or ends at `avoid`.
  bool swap_chain(Index triangle, std::size_t wanted, std::size_t spare, Index avoid) {
    std::vector<Index> chain;
    for (std::size_t cover = wanted; !is_free(triangle, cover); cover ^= wanted ^ spare) {
      const Index edge = hinges_[triangle][cover];
      triangle ^= edges_[edge].left ^ edges_[edge].right;
      chain.push_back(edge);
      if (triangle == avoid || chain.size() > kLongestChain) return false;
    }
    for (const Index edge : chain) assign(edge, cover_of_[edge], kNoIndex);
    for (const Index edge : chain) assign(edge, cover_of_[edge] ^ wanted ^ spare, edge);
    return true;
  }

  void place(Index edge) {
    const Index left = edges_[edge].left;
    const Index right = edges_[edge].right;
    for (std::size_t cover = 0; cover < kCovers; ++cover) {
      if (is_free(left, cover) && is_free(right, cover)) return assign(edge, cover, edge);
    }
    for (std::size_t wanted = 0; wanted < kCovers; ++wanted) {
      if (!is_free(left, wanted)) continue;
      cover_of_[edge] = wanted;  // If no swap works, it doubles up on the right triangle.
      for (std::size_t spare = 0; spare < kCovers; ++spare) {
        if (is_free(right, spare) && swap_chain(right, wanted, spare, left)) {
          return assign(edge, wanted, edge);
        }
      }
    }
  }

  const std::vector<Edge>& edges_;
  std::vector<Hinges> hinges_;
  std::vector<std::size_t> cover_of_;
};

}  // namespace

std::array<std::vector<Quad>, kCovers> make_covers(const Surface& surface) {
  const std::vector<Edge> edges = find_edges(surface);
  const Colouring colouring(surface.triangles.size(), edges);
  const auto wing = [&](const Edge& edge, Index triangle) {
    return third_corner(surface.triangles[triangle], edge.a, edge.b);
  };

  std::array<std::vector<Quad>, kCovers> covers;
  for (std::size_t cover = 0; cover < kCovers; ++cover) {
    std::vector<bool> covered(surface.triangles.size(), false);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Edge& edge = edges[i];
      if (edge.right == kNoIndex || colouring.cover_of(i) != cover) continue;
      covers[cover].push_back({edge.a, edge.b, wing(edge, edge.left), wing(edge, edge.right)});
      covered[edge.left] = covered[edge.right] = true;
    }
    // Add the remaining edges as lone triangles. An edge that missed a substep would be corrected
    // with too much speed, and shake.
    for (const Edge& edge : edges) {
      if (covered[edge.left] || (edge.right != kNoIndex && covered[edge.right])) continue;
      covers[cover].push_back({edge.a, edge.b, wing(edge, edge.left), kNoIndex});
      covered[edge.left] = true;
    }
  }
  return covers;
}

}  // namespace clothbake
