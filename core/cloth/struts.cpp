#include "core/cloth/struts.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/geometry/adjacency.h"
#include "core/geometry/nearest.h"
#include "core/geometry/ray.h"
#include "core/geometry/winding.h"

namespace clothbake {
namespace {

/// A volume with an opening, such as a closed sleeve, is a bag of cloth where it is wider than this
/// share of its length.
constexpr float kWidestStrand = 0.5F;

/// Returns the triangles of each part that has no free border, if the mesh is cut wherever more
/// than two triangles meet. So a padded hem is a part, and the skirt that it is sewn to is none.
std::vector<std::vector<Triangle>> parts_without_hems(const ClothModel& model) {
  const std::vector<Edge> edges = find_edges(model.rest);
  const auto is_shared_with = [&](std::size_t i, std::size_t other) {
    return other < edges.size() && edges[i].a == edges[other].a && edges[i].b == edges[other].b;
  };
  std::vector<Triangle> links;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].right == kNoIndex || is_shared_with(i, i - 1) || is_shared_with(i, i + 1)) {
      continue;
    }
    links.push_back({edges[i].left, edges[i].right, edges[i].right});
  }
  const std::vector<Index> part_of = connected_pieces(model.rest.triangles.size(), links);
  std::set<Index> open;
  for (const Edge& edge : edges) {
    const bool is_free = model.inverse_masses[edge.a] + model.inverse_masses[edge.b] > 0;
    if (edge.right == kNoIndex && is_free) open.insert(part_of[edge.left]);
  }
  std::map<Index, std::vector<Triangle>> parts;
  for (std::size_t i = 0; i < part_of.size(); ++i) {
    if (!open.contains(part_of[i])) parts[part_of[i]].push_back(model.rest.triangles[i]);
  }
  std::vector<std::vector<Triangle>> result;
  result.reserve(parts.size());
  for (auto& [label, triangles] : parts) result.push_back(std::move(triangles));
  return result;
}

/// Returns the length of the longest strut that the part may have, which is 0 if it is not closed.
/// `original` has the model's index of each of the part's points.
float longest_strut(const Surface& part, std::span<const Index> original, const ClothModel& model) {
  std::vector<Triangle> rim;
  for (const auto& [a, b, left, right] : find_edges(part)) {
    if (right != kNoIndex) continue;
    if (model.inverse_masses[original[a]] + model.inverse_masses[original[b]] > 0) return 0;
    rim.push_back({a, b, b});
  }
  if (rim.empty()) return kInfinity;
  const std::vector<Index> loop_of = connected_pieces(part.points.size(), rim);
  const bool has_one_opening = std::ranges::all_of(
      rim, [&](const Triangle& each) { return loop_of[each[0]] == loop_of[rim.front()[0]]; });
  float length = 0.0F;
  for (const Index point : original) length = std::max(length, model.to_pins.distance[point]);
  return has_one_opening ? kWidestStrand * length : 0;
}

void add_struts(Surface part, std::span<const Index> original, float longest,
                std::vector<Strut>& struts) {
  part.triangles = wound_alike(part);
  if (fullness(part) < 0) turn_over(part.triangles);
  const std::vector<Vec3> normals = point_normals(part.points, part.triangles);
  const TriangleTree tree(part.points, part.triangles);
  for (Index point = 0; point < part.points.size(); ++point) {
    const Ray ray{part.points[point], -normals[point]};
    Triangle hit{};
    const float depth =
        first_hit_within(ray, longest, tree, part.points, [&](const Triangle& each) {
          const bool counts = std::ranges::count(each, point) == 0 &&
                              glm::dot(area_vector(part.points, each), ray.direction) > 0;
          if (counts) hit = each;
          return counts;
        });
    if (!std::isfinite(depth)) continue;
    const Index opposite = std::ranges::min(hit, {}, [&](Index corner) {
      return squared_length(part.points[corner] - ray.origin - ray.direction * depth);
    });
    struts.push_back({original[std::min(point, opposite)], original[std::max(point, opposite)]});
  }
}

}  // namespace

std::vector<Strut> find_struts(const ClothModel& model) {
  std::vector<Strut> struts;
  for (std::vector<Triangle>& triangles : parts_without_hems(model)) {
    Surface part{{}, std::move(triangles)};
    const std::vector<Index> original = compact(part.triangles);
    for (const Index point : original) part.points.push_back(model.rest.points[point]);
    const float longest = longest_strut(part, original, model);
    if (longest > 0) add_struts(std::move(part), original, longest, struts);
  }
  std::erase_if(struts, [&](const Strut& each) {
    return model.inverse_masses[each[0]] + model.inverse_masses[each[1]] == 0;
  });
  std::ranges::sort(struts);
  struts.erase(std::unique(struts.begin(), struts.end()), struts.end());
  return struts;
}

}  // namespace clothbake
