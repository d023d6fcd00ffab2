#include "core/maps/filtering.h"

#include <algorithm>

#include "core/geometry/contacts.h"
#include "core/geometry/filters.h"

namespace clothbake {
namespace {

/// Where the copies of a point disagree, growing takes the largest, shrinking the smallest, and
/// smoothing their mean.
WeightMap merged_copies(const Weld& seams, const WeightMap& values, float grow) {
  WeightMap result(seams.first_vertex.size());
  std::vector<float> counts(result.size(), 0.0F);
  for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
    float& merged = result[seams.point_of[vertex]];
    const float count = ++counts[seams.point_of[vertex]];
    if (count == 1 || grow == 0) {
      merged = blend(merged, values[vertex], 1 / count);
    } else {
      merged = grow > 0 ? std::max(merged, values[vertex]) : std::min(merged, values[vertex]);
    }
  }
  return result;
}

}  // namespace

WeightMap filtered(std::span<const WeldedValues> meshes, float grow, float smooth) {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  WeightMap values;
  for (const auto& [welded, own] : meshes) {
    const auto first = static_cast<Index>(vertices.size());
    for (const auto& [a, b, c] : mesh_of(*welded).triangles) {
      triangles.push_back({first + a, first + b, first + c});
    }
    std::ranges::copy(welded->shape.positions, std::back_inserter(vertices));
    std::ranges::copy(own, std::back_inserter(values));
  }
  const Weld seams = weld(vertices);
  Surface surface{{}, welded_triangles(triangles, seams.point_of)};
  for (const Index vertex : seams.first_vertex) surface.points.push_back(vertices[vertex]);
  std::ranges::copy(contact_links(surface), std::back_inserter(surface.triangles));

  values = merged_copies(seams, values, grow);
  if (grow != 0) values = grown(surface, values, grow);
  if (smooth != 0) values = smoothed(surface, values, smooth);
  WeightMap result(meshes.front().values.size());
  for (std::size_t vertex = 0; vertex < result.size(); ++vertex) {
    result[vertex] = values[seams.point_of[vertex]];
  }
  return result;
}

}  // namespace clothbake
