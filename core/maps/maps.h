#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/maps/canvas.h"
#include "core/maps/map_spec.h"
#include "core/maps/origin.h"

namespace clothbake {

/// What all maps of a character share. Its members must outlive it.
struct MapContext {
  const Scene& scene;
  const NamedMaps& named;  ///< These must have passed `check_references`.
  double metres_per_unit;
  Warnings& warnings;
};

/// Computes maps on one mesh node, each named one at most once.
class Maps {
 public:
  Maps(const MapContext& context, Index node, MapUse use)
      : context_(context), node_(node), use_(std::move(use)) {}

  WeightMap compute(const MapSpec& map);

  /// Why `map` is 0 all over the mesh, with its place; it must be so.
  std::string why_zero(const MapSpec& map);

  /// From now on, the garment that `attached` and `distance_from` go by is where this is above 0.
  void set_region(WeightMap region);

  /// Made when first needed: a bone mask, for one, needs none.
  const Canvas& canvas();

 private:
  WeightMap read_source(const MapSpec& map);
  WeightMap from_any(const MapSource& source);
  [[nodiscard]] WeightMap from(const ConstantSource& source) const;
  WeightMap from(const NamedSource& source);
  [[nodiscard]] WeightMap from(const BoneSource& source) const;
  [[nodiscard]] WeightMap from(const AttributeSource& source) const;
  [[nodiscard]] WeightMap from(const TextureSource& source) const;
  [[nodiscard]] WeightMap from(const TableSource& source) const;
  WeightMap from(const AttachedSource& source);
  WeightMap from(const DistanceSource& source);
  WeightMap from(const CombinedSource& source);
  WeightMap before_filters(const MapSpec& map);
  WeightMap filter(const MapSpec& map, WeightMap values);

  /// For each point, whether it is in the region.
  std::vector<bool> region_points();

  /// The cloth proper in that region; see `outer_layer`.
  const Surface& carrier();

  /// Gives the region's other points the values of the nearest places on it.
  WeightMap spread_from_carrier(WeightMap at_points);

  MapContext context_;
  Index node_;
  MapUse use_;
  WeightMap region_;  ///< Empty: everywhere.
  std::optional<Canvas> canvas_;
  std::optional<Surface> carrier_;
  std::map<std::string, WeightMap> computed_;
};

/// `map` on each of `nodes`, as whole meshes. Warns, with the reason, if it is 0 on all of them.
std::vector<MeshValues> compute_on_nodes(const MapContext& context, const MapSpec& map,
                                         const std::vector<Index>& nodes);

}  // namespace clothbake
