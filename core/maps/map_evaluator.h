// Evaluates a `MapSpec` into one value for each vertex of a mesh. This is the entry point of
// core/maps: it reads the map's source, transfers it between meshes if need be, and filters it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/maps/map_spec.h"
#include "core/maps/source_mesh.h"
#include "core/maps/welded_mesh.h"

namespace clothbake {

/// The inputs that all of a character's maps share. What it refers to must outlive it.
struct MapContext {
  const Scene& scene;
  const NamedMaps& named;  ///< These must have passed `check_references`.
  double metres_per_unit;
  Warnings& warnings;
};

/// Computes weight maps on one mesh node. Named maps are cached, so each is computed once.
class MapEvaluator {
 public:
  MapEvaluator(const MapContext& context, Index node, MapUse use)
      : context_(context), node_(node), use_(std::move(use)) {}

  /// Returns the value of `map` at each vertex of the mesh.
  WeightMap compute(const MapSpec& map);

  /// Returns a message that says why `map` is 0 all over the mesh, and where the user wrote it. The
  /// map must really be 0 everywhere.
  std::string why_zero(const MapSpec& map);

  /// Limits the garment that later `attached` and `distance_from` maps consider to the vertices
  /// where `region` is above 0. Clears the cache of named maps.
  void set_region(WeightMap region);

  /// Returns the node's welded mesh. It is built on first use, since some maps, such as bone masks,
  /// do not need it.
  const WeldedMesh& welded_mesh();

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

  /// Returns for each welded point whether it is in the region.
  std::vector<bool> region_points();

  /// Returns the garment's outer layer within the region; see `outer_layer`.
  const Surface& carrier();

  /// Gives each point of the region that is not on `carrier()` the value at the nearest place on
  /// it.
  WeightMap spread_from_carrier(WeightMap at_points);

  MapContext context_;
  Index node_;
  MapUse use_;
  WeightMap region_;  ///< Per vertex; empty means the whole mesh.
  std::optional<WeldedMesh> welded_;
  std::optional<Surface> carrier_;
  std::map<std::string, WeightMap> computed_;
};

/// Computes `map` on the whole mesh of each of `nodes`. Warns, with the reason, if it is 0 on all
/// of them.
std::vector<MeshValues> compute_on_nodes(const MapContext& context, const MapSpec& map,
                                         const std::vector<Index>& nodes);

}  // namespace clothbake
