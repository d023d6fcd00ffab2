#include "core/maps/map_evaluator.h"

#include <algorithm>
#include <deque>

#include "core/base/error.h"
#include "core/base/names.h"

#include "core/geometry/nearest.h"
#include "core/maps/bone_mask.h"
#include "core/maps/filtering.h"
#include "core/maps/painted.h"
#include "core/maps/references.h"
#include "core/maps/selections.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

float combine(Combination combination, float a, float b) {
  if (combination == Combination::kSum) return a + b;
  if (combination == Combination::kProduct) return a == 0 || b == 0 ? 0.0F : a * b;
  return combination == Combination::kMin ? std::min(a, b) : std::max(a, b);
}

template <class... Kinds>
bool is_any_of(const MapSource& source) {
  return (std::holds_alternative<Kinds>(source) || ...);
}

/// Whether the map is one field over the whole character, rather than painted on some mesh.
bool covers_every_mesh(const MapSpec& map, const NamedMaps& named) {
  return std::ranges::all_of(ingredients(map, named), [](const MapSpec* part) {
    return part->mesh.empty() && is_any_of<BoneSource, ShapeSource, GradientSource, ConstantSource,
                                           NamedSource, CombinedSource>(part->source);
  });
}

/// The other meshes that are shown with `node`: those of its level of detail.
std::vector<Index> companions(const Scene& scene, Index node) {
  const std::vector<Index> own = levels_of(scene, node);
  const auto level = static_cast<std::size_t>(std::ranges::find(own, node) - own.begin());
  std::vector<Index> others;
  for (const Index finest : finest_levels(scene, scene.mesh_nodes)) {
    const std::vector<Index> levels = levels_of(scene, finest);
    if (finest != own.front()) others.push_back(levels[std::min(level, levels.size() - 1)]);
  }
  return others;
}

/// Whether no other of `nodes` is nearer to `place` than `node` is. Its other LODs do not count.
bool is_nearest_mesh(const MapContext& context, std::span<const Index> nodes, Index node,
                     const Vec3& place) {
  const auto distance_to = [&](Index other) {
    const std::vector<Triangle>& triangles = mesh_of(context.scene, other).triangles;
    if (triangles.empty()) return kInfinity;
    const Shape shape = bind_shape(context.scene, other, context.metres_per_unit);
    return nearest_points(shape.positions, triangles, {&place, 1})[0].distance;
  };
  const float own = distance_to(node);
  const std::vector<Index> levels = levels_of(context.scene, node);
  return std::ranges::none_of(nodes, [&](Index other) {
    return std::ranges::count(levels, other) == 0 && distance_to(other) < own;
  });
}

}  // namespace

WeightMap MapEvaluator::compute(const MapSpec& map) {
  return within(map.place, [&] {
    WeightMap values = filter(map, before_filters(map));
    for (float& value : values) {
      if (map.range) value = blend((*map.range)[0], (*map.range)[1], value);
      if (std::isnan(value)) {
        fail(Fault::kUsage, "this takes one infinity from another; use finite values");
      }
    }
    return values;
  });
}

std::string MapEvaluator::why_zero(const MapSpec& map) {
  const auto because = [&](const std::string& reason) {
    return fmt::format("{}: {}", map.place, reason);
  };
  if (!is_all_zero(read_source(map))) {
    return because("its facing, invert, threshold, grow or range leaves nothing");
  }
  if (const auto* other = std::get_if<NamedSource>(&map.source)) {
    return why_zero(context_.named.at(other->name));
  }
  if (const auto* combined = std::get_if<CombinedSource>(&map.source)) {
    for (const MapSpec& part : combined->maps) {
      if (is_all_zero(compute(part))) return why_zero(part);
    }
    return because("the maps that it combines do not overlap");
  }
  if (std::holds_alternative<BoneSource>(map.source)) {
    return because("no vertex is weighted to these bones; list others, or expand further");
  }
  if (is_any_of<ShapeSource, GradientSource>(map.source)) {
    const auto [min, max] = bounds_of(welded_mesh().surface.points);
    return because(fmt::format(
        "it misses the mesh; {} lies from [{:.3g}, {:.3g}, {:.3g}] to [{:.3g}, {:.3g}, {:.3g}]",
        in_quotes(name_of(welded_mesh())), min.x, min.y, min.z, max.x, max.y, max.z));
  }
  if (std::holds_alternative<DistanceSource>(map.source)) {
    return because("the map that it starts from covers the mesh");
  }
  if (std::holds_alternative<LooseSource>(map.source)) return because("nothing hangs loose here");
  if (std::holds_alternative<ConstantSource>(map.source)) return because("it is set to 0");
  return because("nothing is painted or selected here");
}

void MapEvaluator::set_region(WeightMap region) {
  region_ = std::move(region);
  carrier_.reset();
  computed_.clear();
}

const WeldedMesh& MapEvaluator::welded_mesh() {
  if (!welded_) {
    welded_.emplace(make_welded_mesh(context_.scene, node_, use_.materials,
                                     context_.metres_per_unit, use_.seam_width));
  }
  return *welded_;
}

WeightMap MapEvaluator::read_source(const MapSpec& map) {
  const MeshRef here{&context_.scene, node_};
  const std::optional<MeshRef> origin = find_origin(map, here, use_, context_.warnings);
  if (!origin) return from(ConstantSource{0});
  // Of several meshes, only the one that is nearest to the place has the piece.
  const auto* piece = std::get_if<PieceSource>(&map.source);
  if (piece != nullptr && map.mesh.empty() && !map.model && use_.nodes.size() > 1 &&
      !is_nearest_mesh(context_, use_.nodes, node_, piece->at)) {
    return from(ConstantSource{0});
  }
  if (*origin == here) return from_any(map.source);
  MapEvaluator there({*origin->scene, context_.named, context_.metres_per_unit, context_.warnings},
                     origin->node, {{origin->node}});
  if (origin->scene == here.scene) {
    context_.warnings.note("{}: carried over from {} to {}", map.place,
                           in_quotes(here.scene->nodes[origin->node].name),
                           in_quotes(here.scene->nodes[node_].name));
  }
  return transfer(there.from_any(map.source), correspond(*origin, here, context_.warnings));
}

WeightMap MapEvaluator::from_any(const MapSource& source) {
  return std::visit(
      [this](const auto& kind) {
        if constexpr (requires(const WeldedMesh& on) { select(on, kind); }) {
          return select(welded_mesh(), kind);
        } else {
          return this->from(kind);
        }
      },
      source);
}

WeightMap MapEvaluator::from(const ConstantSource& source) const {
  WeightMap values(vertex_count(mesh_of(context_.scene, node_)), source.value);
  return values;
}

WeightMap MapEvaluator::from(const NamedSource& source) {
  if (!computed_.contains(source.name)) {
    computed_[source.name] = compute(context_.named.at(source.name));
  }
  return computed_[source.name];
}

WeightMap MapEvaluator::from(const BoneSource& source) const {
  const BoneSet bones = choose_bones(context_.scene, source);
  const std::vector<std::string> names = bone_names(context_.scene, bones);
  context_.warnings.note("the mask of {} has {} bone(s): {}", listed(source.names), names.size(),
                         listed(names, names.size()));
  return bone_mask(context_.scene, node_, bones);
}

WeightMap MapEvaluator::from(const AttributeSource& source) const {
  return attribute_values(context_.scene, node_, source, context_.warnings);
}

WeightMap MapEvaluator::from(const TextureSource& source) const {
  return texture_values(context_.scene, node_, source, context_.warnings);
}

WeightMap MapEvaluator::from(const TableSource& source) const {
  return table_values(source.table.get(), context_.scene, node_, context_.warnings);
}

WeightMap MapEvaluator::from(const CombinedSource& source) {
  WeightMap values = compute(source.maps.front());
  for (const MapSpec& map : std::span(source.maps).subspan(1)) {
    std::ranges::transform(values, compute(map), values.begin(),
                           [&](float a, float b) { return combine(source.combination, a, b); });
  }
  return values;
}

WeightMap MapEvaluator::before_filters(const MapSpec& map) {
  WeightMap values = read_source(map);
  if (map.facing) {
    std::ranges::transform(values, select_facing(welded_mesh(), *map.facing), values.begin(),
                           [](float value, float faces) { return faces > 0 ? value : 0.0F; });
  }
  if (map.invert) {
    std::ranges::transform(values, values.begin(), [](float value) { return 1 - value; });
  }
  for (float& value : values) {
    if (map.threshold) value = value >= *map.threshold ? 1.0F : 0.0F;
  }
  return values;
}

// A garment is filtered alone. A character in several meshes is filtered as one, or a soft blend
// to rest would open the seams between them.
WeightMap MapEvaluator::filter(const MapSpec& map, WeightMap values) {
  if (map.grow == 0 && map.smooth == 0) return values;
  std::vector<WeldedValues> meshes{{&welded_mesh(), std::move(values)}};
  std::deque<MapEvaluator> others;
  if (!use_.is_required && covers_every_mesh(map, context_.named)) {
    const Bounds own = bounds_of(welded_mesh().surface.points);
    const Vec3 reach(std::abs(map.grow) + map.smooth);
    for (const Index node : companions(context_.scene, node_)) {
      MapEvaluator& other = others.emplace_back(context_, node, MapUse{{node}, {}, true});
      const auto [min, max] = bounds_of(other.welded_mesh().surface.points);
      if (glm::any(glm::greaterThan(glm::max(min - own.max, own.min - max), reach))) continue;
      meshes.push_back({&other.welded_mesh(), other.before_filters(map)});
    }
  }
  WeightMap result = filtered(meshes, map.grow, map.smooth);
  if (result == meshes.front().values && std::ranges::min(result) != std::ranges::max(result) &&
      std::max(std::abs(map.grow), map.smooth) <
          std::ranges::max(longest_edges(welded_mesh().surface))) {
    context_.warnings.add(
        "{}: grow or smooth changes nothing on mesh {}; it must be longer than the edges",
        map.place, in_quotes(name_of(welded_mesh())));
  }
  return result;
}

std::vector<MeshValues> compute_on_nodes(const MapContext& context, const MapSpec& map,
                                         const std::vector<Index>& nodes) {
  std::vector<MeshValues> meshes;
  meshes.reserve(nodes.size());
  for (const Index node : nodes) {
    meshes.push_back({node, MapEvaluator(context, node, {nodes}).compute(map)});
  }
  const bool is_idle = std::ranges::all_of(meshes, is_all_zero, &MeshValues::values);
  if (is_idle && !std::holds_alternative<ConstantSource>(map.source)) {
    context.warnings.add("a map is 0 everywhere, because of {}",
                         MapEvaluator(context, nodes.front(), {nodes}).why_zero(map));
  }
  return meshes;
}

}  // namespace clothbake
