#include "core/garment/vertex_parameters.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// Sums of weights miss their range by this much through rounding alone.
constexpr float kRounding = 1e-5F;

void keep_in_range(const Coefficient& coefficient, const WeldedMesh& welded,
                   const std::vector<bool>& counts, WeightMap& values) {
  for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
    const float kept = std::clamp(values[vertex], coefficient.lowest, coefficient.highest);
    if (counts[vertex] && kept != values[vertex] &&
        !(std::abs(kept - values[vertex]) <= kRounding)) {
      fail(
          Fault::kUsage,
          "it is {:g} at vertex {} of mesh {}, but must be from {:g} to {:g}; give the map a range",
          values[vertex], vertex, in_quotes(name_of(welded)), coefficient.lowest,
          coefficient.highest);
    }
    values[vertex] = kept;
  }
}

/// Computes one coefficient at every vertex, with the strokes applied. A value out of range is an
/// error at the vertices that `counts` marks, and is clamped elsewhere.
WeightMap compute_one(const ClothSettings& cloth, std::size_t index,
                      const std::vector<bool>& counts, MapEvaluator& maps, Warnings& warnings) {
  const auto checked = [&](const MapSpec& map, const std::vector<bool>& where) {
    WeightMap values = maps.compute(map);
    within(map.place,
           [&] { keep_in_range(kCoefficients[index], maps.welded_mesh(), where, values); });
    return values;
  };
  const Material& plain = cloth.fabric.material;
  const VertexMaterial vertex_material(plain.stretching_stiffness, plain.bending_stiffness,
                                       plain.damping, plain.follow);
  const float fallback = index < kStretching
                             ? kCoefficients[index].fallback
                             : vertex_material[static_cast<int>(index - kStretching)];
  WeightMap values = checked(cloth.coefficients[index].value_or(constant_map(fallback)), counts);
  for (const Stroke& stroke : cloth.strokes) {
    const std::optional<MapSpec>& paint = stroke.coefficients[index];
    if (!paint) continue;
    const WeightMap where = maps.compute(stroke.where);
    // One mask file serves all of a cloth's meshes, and may be painted on only some.
    if (is_all_zero(where) && !(stroke.where.model && cloth.meshes.size() > 1)) {
      warnings.add("a stroke paints nothing on {}, because of {}",
                   in_quotes(name_of(maps.welded_mesh())), maps.why_zero(stroke.where));
    }
    std::vector<bool> painted = counts;
    for (std::size_t vertex = 0; vertex < where.size(); ++vertex) {
      painted[vertex] = counts[vertex] && where[vertex] > 0;
    }
    const WeightMap target = checked(*paint, painted);
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
      values[vertex] = blend(values[vertex], target[vertex], std::clamp(where[vertex], 0.0F, 1.0F));
    }
  }
  return values;
}

}  // namespace

std::vector<Index> nodes_of(const Scene& scene, const ClothSettings& cloth) {
  return within(cloth.place, [&] { return find_mesh_nodes(scene, cloth.meshes); });
}

MapEvaluator garment_maps(const MapContext& context, const ClothSettings& cloth, Index node) {
  MapEvaluator maps(context, node,
                    {nodes_of(context.scene, cloth), cloth.materials, true, cloth.weld});
  within(cloth.place, [&] { require_triangles(maps.welded_mesh()); });
  return maps;
}

ForCoefficients<WeightMap> compute_coefficients(const ClothSettings& cloth, MapEvaluator& maps,
                                                Warnings& warnings) {
  ForCoefficients<WeightMap> values;
  const std::vector<bool> nowhere(vertex_count(mesh_of(maps.welded_mesh())), false);
  values[kRegion] = compute_one(cloth, kRegion, nowhere, maps, warnings);
  maps.set_region(values[kRegion]);
  const std::vector<bool> in_garment = garment_vertices(maps.welded_mesh(), values[kRegion]);
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (index != kRegion) values[index] = compute_one(cloth, index, in_garment, maps, warnings);
  }
  return values;
}

std::vector<bool> garment_vertices(const WeldedMesh& welded, const WeightMap& region) {
  std::vector<bool> inside = used_points(region.size(), triangles_where(welded, true));
  for (std::size_t vertex = 0; vertex < region.size(); ++vertex) {
    inside[vertex] = inside[vertex] && region[vertex] > 0;
  }
  return inside;
}

std::vector<Limits> point_limits(const WeldedMesh& welded,
                                 const ForCoefficients<WeightMap>& values) {
  std::vector<Limits> limits(welded.surface.points.size(), kPinned);
  std::vector<bool> is_set = sewn_points(welded);
  const std::vector<bool> is_cloth =
      used_points(welded.weld.point_of.size(), triangles_where(welded, true));
  for (Index vertex = 0; vertex < is_cloth.size(); ++vertex) {
    if (!is_cloth[vertex]) continue;
    const Index point = welded.weld.point_of[vertex];
    Limits own = make_limits(values[kMaxDistance][vertex], values[kBias][vertex],
                             values[kSphereRadius][vertex], values[kSphereDistance][vertex]);
    own.share = values[kRegion][vertex];
    limits[point] = is_set[point] ? stricter(limits[point], own) : own;
    is_set[point] = true;
  }
  return limits;
}

std::vector<VertexMaterial> point_materials(const WeldedMesh& welded, const ClothSettings& cloth,
                                            const ForCoefficients<WeightMap>& values) {
  const auto varies_material = [](const CoefficientMaps& maps) {
    return std::any_of(maps.begin() + kStretching, maps.end(),
                       [](const auto& map) { return map.has_value(); });
  };
  if (!varies_material(cloth.coefficients) &&
      std::ranges::none_of(cloth.strokes, varies_material, &Stroke::coefficients)) {
    return {};
  }
  // The least stretching stiffness; 0 would not hold cloth together.
  constexpr float kSlackest = 1e-3F;
  std::vector<VertexMaterial> vertex_material(welded.surface.points.size(),
                                              VertexMaterial(kSlackest, 0, 0, 0));
  for (const Triangle& triangle : triangles_where(welded, true)) {
    for (const Index i : triangle) {
      VertexMaterial& own = vertex_material[welded.weld.point_of[i]];
      own = glm::max(own, {values[kStretching][i], values[kBending][i], values[kDamping][i],
                           values[kFollow][i]});
    }
  }
  return vertex_material;
}

std::string why_all_pinned(const ClothSettings& cloth, const ForCoefficients<WeightMap>& values,
                           MapEvaluator& maps) {
  for (const CoefficientIndex index : {kRegion, kMaxDistance}) {
    if (!is_all_zero(values[index])) continue;
    const std::optional<MapSpec>& map = cloth.coefficients[index];
    const bool is_from_map = map && is_all_zero(maps.compute(*map));
    return fmt::format("{} is 0 all over it, because of {}", kCoefficients[index].name,
                       is_from_map ? maps.why_zero(*map) : "the strokes");
  }
  return "each has a max_distance or region of 0, or is sewn to a vertex that has";
}

}  // namespace clothbake
