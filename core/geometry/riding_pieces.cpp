#include "core/geometry/riding_pieces.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/base/cancellation.h"
#include "core/geometry/nearest.h"

namespace clothbake {
namespace {

// As shares of the garment's size.
constexpr float kWidestGap = 0.02F;  ///< Between a trim and what it is sewn to.
constexpr float kWidestTrim = 0.12F;

constexpr float kLargestTrim = 0.25F;    ///< As a share of the largest piece's area.
constexpr float kMostApart = 0.2F;       ///< The share of a close layer's area that may stand off.
constexpr float kLeastMainPiece = 0.1F;  ///< As a share of the garment's area.
constexpr float kMostCrossing = 0.03F;   ///< The share of a separate layer that may cross another.
constexpr float kThickestLining = 0.009F;  ///< Metres.
constexpr float kLeastClear =
    0.1F;  ///< The share of a separate layer that is further off than that.
constexpr std::size_t kSamplesOnPiece = 200;

/// Tells how pieces lie on the main pieces that have been kept so far.
class KeptPieces {
 public:
  KeptPieces(std::span<const Vec3> points, std::span<const Triangle> triangles,
             std::span<const Index> piece_of, float reach)
      : points_(points), piece_of_(piece_of), tree_(points, triangles), reach_(reach) {}

  void add(Index label) { kept_.insert(label); }

  /// Holds the areas of a piece's triangles.
  struct Areas {
    float apart = 0.0F;     ///< Those that lie on no kept piece.
    float crossing = 0.0F;  ///< Those that are on the other side of one from the rest.
    float lining = 0.0F;    ///< Those that are as near to one as a lining is.
  };

  [[nodiscard]] Areas measure(std::span<const Triangle> piece) const {
    const std::size_t stride = piece.size() / kSamplesOnPiece + 1;
    Areas areas;
    std::map<Index, std::array<float, 2>> on_each_side;
    for (std::size_t i = 0; i < piece.size(); i += stride) {
      const float own = area(points_, piece[i]) * static_cast<float>(stride);
      const auto under = piece_under(value_at({piece[i], Vec3(1.0F / 3)}, points_));
      if (!under) {
        areas.apart += own;
      } else {
        if (std::abs(under->second) < kThickestLining) areas.lining += own;
        on_each_side[under->first][under->second > 0 ? 1 : 0] += own;
      }
    }
    for (const auto& [label, sides] : on_each_side) areas.crossing += std::ranges::min(sides);
    return areas;
  }

 private:
  /// Returns the kept piece that `place` lies on, and its height over that.
  [[nodiscard]] std::optional<std::pair<Index, float>> piece_under(const Vec3& place) const {
    const std::optional<SurfacePoint> nearest =
        nearest_where(tree_, points_, place, reach_,
                      [&](const Triangle& each) { return kept_.contains(piece_of_[each[0]]); });
    if (!nearest) return std::nullopt;
    const Vec3 normal = unit_or(area_vector(points_, nearest->corners), Vec3(0));
    const float height = glm::dot(place - value_at(*nearest, points_), normal);
    if (std::abs(height) < 0.7F * nearest->distance) return std::nullopt;
    return std::pair(piece_of_[nearest->corners[0]], height);
  }

  std::span<const Vec3> points_;
  std::span<const Index> piece_of_;
  TriangleTree tree_;
  float reach_;
  std::set<Index> kept_;
};

}  // namespace

void remove_trims(std::span<const Vec3> points, float size, std::vector<Triangle>& triangles) {
  const std::vector<Index> piece_of = connected_pieces(points.size(), triangles);
  std::vector<float> areas(points.size(), 0.0F);
  for (const Triangle& triangle : triangles) areas[piece_of[triangle[0]]] += area(points, triangle);
  const float largest = std::ranges::max(areas);
  const auto is_small = [&](Index point) {
    return areas[piece_of[point]] < kLargestTrim * largest;
  };
  std::vector<Triangle> large = triangles;
  if (std::erase_if(large, [&](const Triangle& each) { return is_small(each[0]); }) == 0) return;

  const TriangleTree tree(points, large);
  const std::vector<bool> is_used = used_points(points.size(), triangles);
  std::vector<bool> touches(points.size(), false);
  std::vector<bool> strays(points.size(), false);
  for (Index point = 0; point < points.size(); ++point) {
    if (!is_used[point] || !is_small(point) || strays[piece_of[point]]) continue;
    const std::optional<SurfacePoint> nearest =
        nearest_within(tree, points, points[point], kWidestTrim * size);
    if (!nearest) strays[piece_of[point]] = true;
    if (nearest && nearest->distance <= kWidestGap * size) touches[piece_of[point]] = true;
  }
  std::erase_if(triangles, [&](const Triangle& each) {
    return touches[piece_of[each[0]]] && !strays[piece_of[each[0]]];
  });
}

void remove_close_layers(std::span<const Vec3> points, float size,
                         const std::vector<bool>& is_pinned, std::vector<Triangle>& triangles) {
  const std::vector<Index> piece_of = connected_pieces(points.size(), triangles);
  std::vector<float> areas(points.size(), 0.0F);
  std::map<Index, std::vector<Triangle>> pieces;
  for (const Triangle& triangle : triangles) {
    areas[piece_of[triangle[0]]] += area(points, triangle);
    pieces[piece_of[triangle[0]]].push_back(triangle);
  }
  // The strips of a fringe would tear a piece that rode on several of them.
  const float least_main = kLeastMainPiece * std::accumulate(areas.begin(), areas.end(), 0.0F);
  if (pieces.size() == 1 || std::ranges::max(areas) < least_main) return;
  std::vector<Index> order;
  order.reserve(pieces.size());
  for (const auto& [label, own] : pieces) order.push_back(label);
  std::ranges::stable_sort(order, std::greater(), [&](Index label) { return areas[label]; });
  std::vector<bool> has_pin(points.size(), false);
  for (std::size_t point = 0; point < is_pinned.size(); ++point) {
    if (is_pinned[point]) has_pin[piece_of[point]] = true;
  }

  KeptPieces main_pieces(points, triangles, piece_of, kWidestGap * size);
  std::vector<bool> is_kept(points.size(), false);
  for (const Index label : order) {
    throw_if_cancelled();
    const auto [apart, crossing, lining] = main_pieces.measure(pieces[label]);
    const bool is_main = areas[label] >= least_main;
    const bool is_clear =
        crossing < kMostCrossing * areas[label] && lining < (1 - kLeastClear) * areas[label];
    is_kept[label] = label == order.front() || apart >= kMostApart * areas[label] ||
                     (is_main && has_pin[label] && is_clear);
    if (is_kept[label] && is_main) main_pieces.add(label);
  }
  std::erase_if(triangles, [&](const Triangle& each) { return !is_kept[piece_of[each[0]]]; });
}

}  // namespace clothbake
