#include "core/garment/coarse_sheet.h"

#include <algorithm>

#include "core/base/processor.h"
#include "core/base/statistics.h"
#include "core/garment/sim_mesh_parts.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/coarsen.h"

namespace clothbake {
namespace {

/// Holds the range of a sheet's edges, as shares of the bending length.
struct EdgeRange {
  float finest;
  float coarsest;
};

/// By `Quality`. These were fitted to scores and close-ups of skirts and capes: a sheet at 0.42 has
/// the folds of a fully simulated mesh, and one at 0.75 is visibly lumpier.
constexpr std::array<EdgeRange, 3> kEdgeRanges{{{0.75F, 0.75F}, {0.42F, 0.6F}, {0.3F, 0.3F}}};
constexpr float kFoldEdge = kEdgeRanges[1].finest;

/// A sheet's edges over the dense mesh's, if folds allow.
constexpr float kLeastCoarsening = 1.5F;
/// A sheet with a larger share of the dense mesh's points saves too little.
constexpr float kMostKeptPoints = 0.6F;

/// A sheet of stiff cloth has this many points all the same, to follow the body and the limits.
constexpr float kFewestSheetPoints = 2500;

// How far the sheet may cut across a modelled fold, as shares of its edges and of the bending
// length. A fold that is much smaller than that length hardly opens, and so can ride on the sheet.
constexpr float kToleranceInEdges = 0.06F;
constexpr float kToleranceInFolds = 0.03F;
constexpr float kLargestToleranceInEdges = 0.15F;

// The most that the sweeps move a point, as shares of the dense mesh's cells and of the thickness.
constexpr float kFurthestInCells = 0.5F;
constexpr float kFurthestInThickness = 0.05F;

/// A sheet with edges of more cells than this needs a third round of sweeps.
constexpr float kFarCoarser = 3.5F;

constexpr std::size_t kWalksPerThread = 2000;

/// Returns the bending length of the limpest tenth of the cloth.
float least_bending_length(const SimMesh& sheet, Material material) {
  std::vector<float> stiffnesses;
  for (std::size_t point = 0; point < sheet.vertex_material.size(); ++point) {
    if (is_pinned(sheet.limits[point])) continue;
    const Material own = with_vertex_material(material, sheet.vertex_material[point]);
    stiffnesses.push_back(static_cast<float>(own.bending_stiffness));
  }
  if (!stiffnesses.empty()) material.bending_stiffness = quantile(std::move(stiffnesses), 0.1);
  return static_cast<float>(bending_length_of(material));
}

/// Returns, for each point of `dense`, the index into `kept` of one that is fewest edges away.
std::vector<Index> nearest_kept(const Surface& dense, std::span<const Index> kept) {
  const Fans fans(dense.points.size(), dense.triangles);
  std::vector<Index> nearest(dense.points.size(), kNoIndex);
  std::vector<Index> reached(kept.begin(), kept.end());
  for (Index i = 0; i < kept.size(); ++i) nearest[kept[i]] = i;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Index point = reached[next];
    for (const Index triangle : fans.around(point)) {
      for (const Index corner : dense.triangles[triangle]) {
        if (nearest[corner] != kNoIndex) continue;
        nearest[corner] = nearest[point];
        reached.push_back(corner);
      }
    }
  }
  return nearest;
}

/// Walks over `sheet` from its point `start` for as long as that leads nearer to `query`.
SurfacePoint walk_towards(const Vec3& query, const Surface& sheet, const Fans& fans, Index start) {
  SurfacePoint best = at_corner(start);
  best.distance = kInfinity;
  const auto try_around = [&](Index point) {
    for (const Index index : fans.around(point)) {
      const auto& [a, b, c] = sheet.triangles[index];
      SurfacePoint place{
          sheet.triangles[index],
          nearest_on_triangle(query, sheet.points[a], sheet.points[b], sheet.points[c])};
      place.distance = glm::distance(value_at(place, sheet.points), query);
      if (place.distance < best.distance) best = place;
    }
  };
  try_around(start);
  // A place inside a triangle is the foot of a perpendicular, so no neighbour is much nearer.
  for (float before = kInfinity;
       best.distance < before && std::min({best.weights.x, best.weights.y, best.weights.z}) == 0;) {
    before = best.distance;
    for (const Index corner : Triangle(best.corners)) try_around(corner);
  }
  return best;
}

std::vector<SurfacePoint> walk_from(std::span<const Index> starts, const Surface& sheet,
                                    std::span<const Vec3> queries) {
  const Fans fans(sheet.points.size(), sheet.triangles);
  std::vector<SurfacePoint> places(queries.size());
#pragma omp parallel for if (threads_for(queries.size(), kWalksPerThread) > 1)
  for (std::size_t i = 0; i < queries.size(); ++i) {
    places[i] = walk_towards(queries[i], sheet, fans, starts[i]);
  }
  return places;
}

}  // namespace

float coarse_edge_for(const SimMesh& dense, const ClothSettings& cloth) {
  const auto count = static_cast<float>(dense.surface.points.size());
  const bool is_wanted = cloth.chooses_resolution && cloth.resolution == 0 && cloth.proxy.empty();
  if (!is_wanted || kMostKeptPoints * count < kFewestSheetPoints) return 0;
  const float area = total_area(dense.surface);
  const float fold = least_bending_length(dense, cloth.fabric.material);
  const auto [finest, coarsest] = kEdgeRanges[static_cast<std::size_t>(cloth.fabric.quality)];
  const float cell = cell_size_of(point_areas(dense.surface));
  float edge = std::min(std::clamp(kLeastCoarsening * cell, finest * fold, coarsest * fold),
                        std::sqrt(area / kFewestSheetPoints));
  // Cloth slips between backstop spheres that are smaller than its edges.
  for (const Limits& limits : dense.limits) {
    if (limits.sphere_radius > 0 && !is_pinned(limits)) {
      edge = std::min(edge, limits.sphere_radius / 2);
    }
  }
  return cell * cell < kMostKeptPoints * edge * edge ? edge : 0;
}

std::optional<CoarseSheet> make_coarse_sheet(const SimMesh& dense, float edge,
                                             const Material& material) {
  const float tolerance = std::clamp(kToleranceInFolds * least_bending_length(dense, material),
                                     kToleranceInEdges * edge, kLargestToleranceInEdges * edge);
  std::vector<Triangle> triangles = coarsen(dense.surface, pin_flags(dense), edge, tolerance);
  CoarseSheet sheet{part_of(dense, triangles)};
  const std::vector<Index> kept = compact(triangles);
  const std::vector<Vec3>& points = dense.surface.points;
  if (static_cast<float>(kept.size()) > kMostKeptPoints * static_cast<float>(points.size())) {
    return std::nullopt;
  }
  const std::vector<Index> starts = nearest_kept(dense.surface, kept);
  if (std::ranges::count(starts, kNoIndex) > 0) return std::nullopt;
  sheet.places = walk_from(starts, sheet.mesh.surface, points);
  return sheet;
}

std::vector<SurfacePoint> places_over(const CoarseSheet& sheet,
                                      std::span<const SurfacePoint> on_dense,
                                      std::span<const Vec3> points) {
  std::vector<Index> starts(points.size());
  std::ranges::transform(on_dense, starts.begin(), [&](const SurfacePoint& place) {
    return heaviest_corner(sheet.places[heaviest_corner(place)]);
  });
  return walk_from(starts, sheet.mesh.surface, points);
}

FabricSettings fabric_of_sheet(const SimMesh& sheet, float edge, FabricSettings settings) {
  settings.is_coarse_sheet = true;
  // A draft has saved its time through the sheet's edges.
  if (settings.quality == Quality::kDraft) settings.quality = Quality::kNormal;
  // A coarser sheet would shrink in place of the folds that it lacks, and the drawn mesh with it.
  const float coarseness = edge / (kFoldEdge * least_bending_length(sheet, settings.material));
  settings.material.compression_scale = std::max(coarseness * coarseness, 1.0F);
  return settings;
}

RelaxationSettings relaxation_over(float edge, const SimMesh& dense, const ClothSettings& cloth) {
  const float cell = cell_size_of(point_areas(dense.surface));
  const bool is_far_coarser = edge > kFarCoarser * cell || cloth.fabric.quality == Quality::kDraft;
  float furthest = kFurthestInCells * cell;
  if (cloth.fabric.collides || cloth.fabric.self_collision) {
    furthest = std::min(furthest, kFurthestInThickness * cloth.contact_material.thickness);
  }
  return {kCovers * (is_far_coarser ? 3 : 2), furthest};
}

}  // namespace clothbake
