#include "core/geometry/subdivide.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

std::uint64_t edge_key(Index a, Index b) {
  return std::uint64_t{std::min(a, b)} << 32U | std::max(a, b);
}

/// Returns the midpoint of `a` and `b`, which must lie in the same original triangle.
SurfacePoint halfway(const SurfacePoint& a, const SurfacePoint& b) {
  SurfacePoint middle{a.corners, Vec3(0)};
  int count = 0;
  for (const SurfacePoint* end : {&a, &b}) {
    for (int i = 0; i < 3; ++i) {
      if (end->weights[i] == 0) continue;
      const Index corner = end->corners[static_cast<std::size_t>(i)];
      auto* const place = std::find(middle.corners.begin(), middle.corners.begin() + count, corner);
      const auto index = static_cast<int>(place - middle.corners.begin());
      *place = corner;
      middle.weights[index] += end->weights[i] / 2;
      count = std::max(count, index + 1);
    }
  }
  return middle;
}

class Subdivider {
 public:
  Subdivider(std::span<const Vec3> positions, std::span<const Index> point_of,
             std::span<const Triangle> triangles, std::vector<bool> is_chosen)
      : point_of_(point_of.begin(), point_of.end()),
        points_(std::ranges::max(point_of) + 1),
        result_{{}, {triangles.begin(), triangles.end()}},
        is_chosen_(std::move(is_chosen)) {
    for (Index vertex = 0; vertex < positions.size(); ++vertex) {
      points_[point_of[vertex]] = positions[vertex];
      result_.vertices.push_back(at_corner(vertex));
    }
  }

  Subdivision run(float longest) {
    constexpr float kAlikeInLength = 0.8F;
    for (float most = longest_edge(); most > longest; most = longest_edge()) {
      throw_if_cancelled();
      mark_edges(std::max(kAlikeInLength * most, longest));
      const std::vector<Triangle> before = std::exchange(result_.triangles, {});
      const std::vector<bool> was_chosen = std::exchange(is_chosen_, {});
      for (std::size_t i = 0; i < before.size(); ++i) {
        split(before[i]);
        is_chosen_.resize(result_.triangles.size(), was_chosen[i]);
      }
    }
    return std::move(result_);
  }

 private:
  template <class Visit>
  void for_chosen_edges(const Visit& visit) const {
    for (std::size_t i = 0; i < result_.triangles.size(); ++i) {
      for (std::size_t corner = 0; is_chosen_[i] && corner < 3; ++corner) {
        visit(point_of_[result_.triangles[i][corner]],
              point_of_[result_.triangles[i][(corner + 1) % 3]]);
      }
    }
  }

  [[nodiscard]] float longest_edge() const {
    float most = 0.0F;
    for_chosen_edges(
        [&](Index a, Index b) { most = std::max(most, glm::distance(points_[a], points_[b])); });
    return most;
  }

  void mark_edges(float length) {
    middle_points_.clear();
    middle_vertices_.clear();
    for_chosen_edges([&](Index a, Index b) {
      if (glm::distance(points_[a], points_[b]) <= length) return;
      if (middle_points_.emplace(edge_key(a, b), points_.size()).second) {
        points_.push_back((points_[a] + points_[b]) / 2.0F);
      }
    });
  }

  /// Cuts at the longest marked edge, and so in the same way on both sides of a doubled face.
  void split(Triangle triangle) {
    std::optional<std::tuple<float, std::uint64_t, int>> best;
    for (int turns = 0; turns < 3; ++turns) {
      const Index a = point_of_[triangle[0]];
      const Index b = point_of_[triangle[1]];
      const std::tuple own(glm::distance(points_[a], points_[b]), edge_key(a, b), turns);
      if (middle_points_.contains(edge_key(a, b)) && own > best) best = own;
      std::rotate(triangle.begin(), triangle.begin() + 1, triangle.end());
    }
    if (!best) return result_.triangles.push_back(triangle);
    std::rotate(triangle.begin(), triangle.begin() + std::get<int>(*best), triangle.end());
    const auto [a, b, c] = triangle;
    const auto [middle, is_new] = middle_vertices_.emplace(edge_key(a, b), point_of_.size());
    const Index vertex = middle->second;
    if (is_new) {
      point_of_.push_back(middle_points_.at(std::get<std::uint64_t>(*best)));
      result_.vertices.push_back(halfway(result_.vertices[a], result_.vertices[b]));
    }
    split({a, vertex, c});
    split({vertex, b, c});
  }

  std::vector<Index> point_of_;
  std::vector<Vec3> points_;
  Subdivision result_;
  std::vector<bool> is_chosen_;
  /// The midpoint of each edge that this pass bisects.
  std::unordered_map<std::uint64_t, Index> middle_points_;
  std::unordered_map<std::uint64_t, Index> middle_vertices_;
};

}  // namespace

Subdivision subdivide(std::span<const Vec3> positions, std::span<const Index> point_of,
                      std::span<const Triangle> triangles, const std::vector<bool>& is_chosen,
                      float longest) {
  return Subdivider(positions, point_of, triangles, is_chosen).run(longest);
}

}  // namespace clothbake
