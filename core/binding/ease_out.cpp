#include "core/binding/ease_out.h"

#include "core/base/cancellation.h"
#include "core/geometry/adjacency.h"

namespace clothbake {
namespace {

// Shares of the wearer's height.
constexpr float kDeepestEased = 0.025F;
constexpr float kSkinClearance = 0.0015F;

constexpr int kEasingRounds = 3;
constexpr int kSpreadingRounds = 3;

/// Returns the move that takes `place` out of the body.
Vec3 way_out(const WearerBody& wearer, const Vec3& place) {
  const float deepest = kDeepestEased * wearer.height;
  const std::optional<SurfacePoint> nearest = nearest_skin(wearer, place, deepest);
  if (!nearest) return Vec3(0);
  const float depth = depth_in_body(wearer, *nearest, place);
  if (depth == 0) return Vec3(0);
  const float clearance = kSkinClearance * wearer.height * (1 - 0.7F * depth / deepest);
  return unit_or(value_at(*nearest, wearer.normals), Vec3(0)) * (depth + clearance);
}

/// Gives each point half the largest move of its neighbours, if that is more than its own.
void spread_moves(std::span<const Edge> edges, std::vector<Vec3>& moves) {
  const std::vector<Vec3> before = moves;
  for (const Edge& edge : edges) {
    for (const auto& [from, to] : {std::pair(edge.a, edge.b), {edge.b, edge.a}}) {
      if (squared_length(before[from]) > 4 * squared_length(moves[to])) {
        moves[to] = before[from] / 2.0F;
      }
    }
  }
}

}  // namespace

float ease_out_of(const WearerBody& wearer, Surface& garment) {
  const std::vector<Vec3> start = garment.points;
  const std::vector<Edge> edges = find_edges(garment);
  std::vector<Vec3> moves(start.size(), Vec3(1));
  for (int round = 0; round < kEasingRounds && !is_zero(moves); ++round) {
    throw_if_cancelled();
#pragma omp parallel for schedule(dynamic, 256)
    for (std::size_t point = 0; point < moves.size(); ++point) {
      if (moves[point] != Vec3(0)) moves[point] = way_out(wearer, garment.points[point]);
    }
    for (int i = 0; i < kSpreadingRounds && round == 0; ++i) spread_moves(edges, moves);
    for (std::size_t point = 0; point < moves.size(); ++point) {
      garment.points[point] += moves[point];
    }
  }
  float largest = 0.0F;
  for (std::size_t point = 0; point < start.size(); ++point) {
    largest = std::max(largest, glm::distance(start[point], garment.points[point]));
  }
  return largest;
}

}  // namespace clothbake
