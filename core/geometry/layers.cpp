#include "core/geometry/layers.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/statistics.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/nearest.h"
#include "core/geometry/riding_pieces.h"
#include "core/geometry/winding.h"

namespace clothbake {
namespace {

constexpr float kThickest = 0.04F;  ///< As a share of the garment's size.
constexpr std::size_t kSampledTriangles = 200;

/// The offset from a triangle's centroid to the layer that lies back to back, or face to face, with
/// it.
struct Twin {
  Index corner = kNoIndex;  ///< That layer's nearest point; kNoIndex if there is no such layer.
  Vec3 way{0};
};

Vec3 centroid_of(const Surface& surface, const Triangle& triangle) {
  return (surface.points[triangle[0]] + surface.points[triangle[1]] + surface.points[triangle[2]]) /
         3.0F;
}

Vec3 face_normal(const Surface& surface, const Triangle& triangle) {
  return unit_or(area_vector(surface.points, triangle), Vec3(0));
}

Twin find_twin(const Surface& surface, const TriangleTree& tree, const Triangle& triangle,
               float reach) {
  const Vec3 middle = centroid_of(surface, triangle);
  const Vec3 normal = face_normal(surface, triangle);
  float least = reach * reach;
  Twin twin;
  tree.search(middle, least, [&](const Triangle& other) {
    if (glm::dot(normal, face_normal(surface, other)) > -0.8F) return;
    const auto& points = surface.points;
    const SurfacePoint place{
        other, nearest_on_triangle(middle, points[other[0]], points[other[1]], points[other[2]])};
    const Vec3 way = value_at(place, points) - middle;
    if (squared_length(way) >= least || std::abs(glm::dot(way, normal)) < 0.7F * glm::length(way)) {
      return;
    }
    least = squared_length(way);
    twin = {heaviest_corner(place), way};
  });
  return twin;
}

/// Returns each triangle's twin, or nothing if a sample shows that hardly any has one.
std::vector<Twin> find_twins(const Surface& surface, float size) {
  const TriangleTree tree(surface.points, surface.triangles);
  const std::size_t stride = surface.triangles.size() / kSampledTriangles + 1;
  std::vector<float> gaps;
  for (std::size_t i = 0; i < surface.triangles.size(); i += stride) {
    const Twin twin = find_twin(surface, tree, surface.triangles[i], kThickest * size);
    if (twin.corner != kNoIndex) gaps.push_back(glm::length(twin.way));
  }
  if (10 * gaps.size() * stride < surface.triangles.size()) return {};
  const float reach = std::min(3 * quantile(gaps, 0.75), kThickest * size);
  std::vector<Twin> twins(surface.triangles.size());
#pragma omp parallel for schedule(dynamic, 1024)
  for (std::size_t i = 0; i < twins.size(); ++i) {
    twins[i] = find_twin(surface, tree, surface.triangles[i], reach);
  }
  return twins;
}

/// A smooth stretch of triangles that all have twins.
struct Ply {
  float area = 0.0F;
  float outward = 0.0F;           ///< Above 0 if it lies further from the body than its twins do.
  float backward = 0.0F;          ///< Above 0 if those lie behind it.
  std::map<Index, float> facing;  ///< How much of it lies against each other side.
};

enum class Layer { kUnknown, kOuter, kOuterTurned, kInner };

std::vector<Index> side_of_triangles(const Surface& surface, std::span<const Edge> edges,
                                     std::span<const Twin> twins) {
  std::vector<Triangle> links;
  for (const auto& [a, b, left, right] : edges) {
    if (right == kNoIndex || twins[left].corner == kNoIndex || twins[right].corner == kNoIndex) {
      continue;
    }
    const float cosine = glm::dot(face_normal(surface, surface.triangles[left]),
                                  face_normal(surface, surface.triangles[right]));
    if (cosine > 0.2F) links.push_back({left, right, right});
  }
  return connected_pieces(twins.size(), links);
}

std::map<Index, Ply> measure_sides(const Surface& surface, std::span<const Twin> twins,
                                   std::span<const Index> side_of, const Vec3& axis) {
  std::vector<Index> side_at(surface.points.size(), kNoIndex);
  for (std::size_t i = 0; i < twins.size(); ++i) {
    if (twins[i].corner == kNoIndex) continue;
    for (const Index corner : surface.triangles[i]) side_at[corner] = side_of[i];
  }
  std::map<Index, Ply> sides;
  for (std::size_t i = 0; i < twins.size(); ++i) {
    if (twins[i].corner == kNoIndex) continue;
    const Triangle& triangle = surface.triangles[i];
    const float own = area(surface.points, triangle);
    const Vec3 arm = centroid_of(surface, triangle) - axis;
    const Vec3 way = unit_or(twins[i].way, Vec3(0));
    Ply& side = sides[side_of[i]];
    side.area += own;
    // For a sheet that lies level, or through the axis, the top or the front counts as outside.
    side.outward -=
        own * glm::dot(way, unit_or({arm.x, 0, arm.z}, Vec3(0)) + Vec3(0.01F, 0.2F, 0.1F));
    side.backward -= own * glm::dot(way, face_normal(surface, triangle));
    side.facing[side_at[twins[i].corner]] += own;
  }
  return sides;
}

/// Returns the layer of each triangle that has a twin. The folds of pleats have twins too, so two
/// sides count as layers only in a closed piece, or if they make up most of their pieces' area.
std::vector<Layer> label_sides(const Surface& surface, std::span<const Edge> edges,
                               std::span<const Twin> twins, const Vec3& axis) {
  const std::vector<Index> side_of = side_of_triangles(surface, edges, twins);
  const std::map<Index, Ply> sides = measure_sides(surface, twins, side_of, axis);
  const std::vector<Index> pieces = connected_pieces(surface.points.size(), surface.triangles);
  const auto piece_of = [&](Index triangle) { return pieces[surface.triangles[triangle][0]]; };
  std::map<Index, float> areas;
  for (Index i = 0; i < twins.size(); ++i) {
    areas[piece_of(i)] += area(surface.points, surface.triangles[i]);
  }
  std::vector<bool> is_open(pieces.size(), false);
  for (const Edge& edge : edges) {
    is_open[pieces[edge.a]] = is_open[pieces[edge.a]] || edge.right == kNoIndex;
  }

  std::map<Index, Layer> layers;
  for (const auto& [index, side] : sides) {
    const Index other = std::ranges::max_element(side.facing, {}, [](const auto& each) {
                          return each.second;
                        })->first;
    if (other == index || other == kNoIndex) continue;
    const Index piece = piece_of(index);
    const float both = areas[piece] + (piece_of(other) == piece ? 0 : areas[piece_of(other)]);
    const bool is_closed = !is_open[piece] && piece_of(other) == piece;
    if (!is_closed && side.area + sides.at(other).area < 0.6F * both) continue;
    const Layer outer = side.backward >= 0 ? Layer::kOuter : Layer::kOuterTurned;
    layers[index] = side.outward > 0 ? outer : Layer::kInner;
  }
  std::vector<Layer> labels(twins.size(), Layer::kUnknown);
  for (std::size_t i = 0; i < twins.size(); ++i) {
    if (layers.contains(side_of[i])) labels[i] = layers[side_of[i]];
  }
  return labels;
}

/// Gives the triangles that lie between the layers to the nearer one.
void spread_labels(std::span<const Edge> edges, std::vector<Layer>& labels) {
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    const std::vector<Layer> before = labels;
    for (const auto& [a, b, left, right] : edges) {
      if (right == kNoIndex ||
          (before[left] == Layer::kUnknown) == (before[right] == Layer::kUnknown)) {
        continue;
      }
      const auto [from, to] =
          before[left] == Layer::kUnknown ? std::pair(right, left) : std::pair(left, right);
      labels[to] = std::max(labels[to], before[from]);
      has_spread = true;
    }
  }
}

std::vector<Triangle> without_inner_layers(const Surface& surface, float size, const Vec3& axis) {
  const std::vector<Twin> twins = find_twins(surface, size);
  if (twins.empty()) return surface.triangles;
  const std::vector<Edge> edges = find_edges(surface);
  const std::vector<Layer> sure = label_sides(surface, edges, twins, axis);
  std::vector<bool> is_inner(surface.points.size(), false);
  for (std::size_t i = 0; i < sure.size(); ++i) {
    for (const Index corner : surface.triangles[i]) {
      is_inner[corner] = is_inner[corner] || sure[i] == Layer::kInner;
    }
  }
  std::vector<Layer> labels = sure;
  spread_labels(edges, labels);
  std::vector<Triangle> kept;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const bool is_rim =
        sure[i] == Layer::kUnknown &&
        std::ranges::any_of(surface.triangles[i], [&](Index corner) { return is_inner[corner]; });
    if (labels[i] == Layer::kInner || is_rim) continue;
    kept.push_back(surface.triangles[i]);
    if (labels[i] == Layer::kOuterTurned) turn_over({&kept.back(), 1});
  }
  return kept.empty() ? surface.triangles : kept;
}

}  // namespace

std::vector<Triangle> outer_layer(const Surface& garment, const Vec3& axis) {
  return separate_layers(garment, axis, {});
}

std::vector<Triangle> separate_layers(const Surface& garment, const Vec3& axis,
                                      const std::vector<bool>& is_pinned) {
  if (garment.triangles.empty()) return {};
  Bounds bounds;
  for (const Triangle& triangle : garment.triangles) {
    for (const Index corner : triangle) include(bounds, garment.points[corner]);
  }
  std::vector<Triangle> triangles = without_inner_layers(garment, diagonal(bounds), axis);
  remove_trims(garment.points, diagonal(bounds), triangles);
  remove_close_layers(garment.points, diagonal(bounds), is_pinned, triangles);
  return triangles;
}

}  // namespace clothbake
