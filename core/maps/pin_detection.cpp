#include "core/maps/pin_detection.h"

#include <algorithm>
#include <map>

#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

// Heights within a piece, from 0 at its hem to 1 at its top.
/// A piece with no opening at its top is pinned above this height.
constexpr float kCrown = 0.92F;
/// Boundaries and ledges that face up are pinned from this height up.
constexpr float kShoulders = 0.8F;
constexpr float kUpperHalf = 0.5F;  ///< An opening wholly above this may be a neck or a waist.

/// A span of values, empty at first.
struct Extent {
  float low = kInfinity;
  float high = -kInfinity;
};

void widen(Extent& extent, float value) {
  extent = {std::min(extent.low, value), std::max(extent.high, value)};
}

struct Piece {
  Bounds bounds;
  float area = 0.0F;
  float upright_area = 0.0F;  ///< Each triangle's area times the sine of its slope.
};

bool hangs_downwards(const Piece& piece, const Vec3& axis) {
  const float steepness = piece.upright_area / piece.area;
  const Vec3 size = piece.bounds.max - piece.bounds.min;
  const Vec3 nearest = glm::clamp(axis, piece.bounds.min, piece.bounds.max);
  const bool is_beside_axis = nearest.x != axis.x || nearest.z != axis.z;
  const bool sticks_out =
      is_beside_axis && steepness < 0.8F && size.y < 0.6F * std::max(size.x, size.z);
  return steepness > 0.35F && !sticks_out;
}

/// Returns each point's height within its piece, from 0 at the hem to 1 at the end it hangs from.
std::vector<float> heights_in_pieces(const Surface& garment, std::span<const Index> piece_of,
                                     const Vec3& axis) {
  std::map<Index, Piece> pieces;
  for (const Triangle& triangle : garment.triangles) {
    Piece& piece = pieces[piece_of[triangle[0]]];
    const Vec3 face = area_vector(garment.points, triangle);
    piece.area += glm::length(face);
    piece.upright_area += glm::length(Vec3(face.x, 0, face.z));
    for (const Index corner : triangle) include(piece.bounds, garment.points[corner]);
  }

  std::vector<float> heights(garment.points.size(), 0.0F);
  std::vector<Extent> extents(garment.points.size());
  for (Index point = 0; point < heights.size(); ++point) {
    const auto piece = pieces.find(piece_of[point]);
    if (piece == pieces.end()) continue;
    const Vec3 arm = garment.points[point] - axis;
    heights[point] =
        hangs_downwards(piece->second, axis) ? arm.y : -glm::length(Vec3(arm.x, 0, arm.z));
    widen(extents[piece_of[point]], heights[point]);
  }
  for (Index point = 0; point < heights.size(); ++point) {
    const auto [low, high] = extents[piece_of[point]];
    heights[point] = high > low ? (heights[point] - low) / (high - low) : 0.0F;
  }
  return heights;
}

/// Whether the cloth lies below this border edge, rather than beside or above it.
bool faces_up(const Surface& garment, const Edge& edge, std::span<const float> heights) {
  const Index inner = third_corner(garment.triangles[edge.left], edge.a, edge.b);
  const Vec3 run = garment.points[edge.b] - garment.points[edge.a];
  const Vec3 arm = garment.points[inner] - garment.points[edge.a];
  const float along = glm::dot(arm, run) / squared_length(run);
  const float rise = heights[edge.b] - heights[edge.a];
  const float drop = heights[edge.a] + rise * along - heights[inner];
  return drop / glm::length(arm - run * along) > 0.8F * std::abs(rise) / glm::length(run);
}

/// Marks whole openings near the top (a waist, a neck) and the upper stretch of any other border.
void mark_top_borders(const Surface& garment, std::span<const float> heights,
                      std::vector<bool>& marked) {
  std::vector<Edge> borders = find_edges(garment);
  std::erase_if(borders, [](const Edge& edge) { return edge.right != kNoIndex; });
  std::vector<Triangle> links;
  links.reserve(borders.size());
  for (const Edge& edge : borders) links.push_back({edge.a, edge.b, edge.b});
  const std::vector<Index> loop_of = connected_pieces(garment.points.size(), links);
  std::vector<Extent> loops(garment.points.size());
  for (const Edge& edge : borders) {
    for (const Index end : {edge.a, edge.b}) widen(loops[loop_of[end]], heights[end]);
  }
  for (const Edge& edge : borders) {
    const Extent& loop = loops[loop_of[edge.a]];
    const bool is_opening = loop.low >= kUpperHalf && loop.high >= kShoulders;
    const bool is_high = std::min(heights[edge.a], heights[edge.b]) >= kShoulders;
    if (is_opening || (is_high && faces_up(garment, edge, heights))) {
      marked[edge.a] = marked[edge.b] = true;
    }
  }
}

/// Returns for each piece the range of heights of its marked points.
std::vector<Extent> marked_heights(const std::vector<bool>& marked, std::span<const Index> piece_of,
                                   std::span<const float> heights) {
  std::vector<Extent> extents(marked.size());
  for (Index point = 0; point < marked.size(); ++point) {
    if (marked[point]) widen(extents[piece_of[point]], heights[point]);
  }
  return extents;
}

}  // namespace

std::vector<bool> attached_points(const Surface& garment, const std::vector<bool>& sewn,
                                  const Vec3& axis) {
  const std::vector<Index> piece_of = connected_pieces(garment.points.size(), garment.triangles);
  const std::vector<float> heights = heights_in_pieces(garment, piece_of, axis);

  std::vector<bool> attached = sewn;
  mark_top_borders(garment, heights, attached);
  // A piece that is closed or pointed at the top is pinned at its highest part and its ledges.
  const std::vector<Extent> held = marked_heights(attached, piece_of, heights);
  for (const Triangle& triangle : garment.triangles) {
    if (held[piece_of[triangle[0]]].high >= kCrown) continue;
    const bool is_ledge =
        std::abs(unit_or(area_vector(garment.points, triangle), Vec3(0)).y) > 0.8F;
    for (const Index corner : triangle) {
      if (heights[corner] >= (is_ledge ? kShoulders : kCrown)) attached[corner] = true;
    }
  }
  return attached;
}

}  // namespace clothbake
