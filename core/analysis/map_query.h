// Evaluates a map or a cloth coefficient to the per-vertex values that a bake would use, so that
// they can be inspected, drawn or exported.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/maps/bone_mask.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

/// Holds the values of a named map, a cloth coefficient or `rest`, on the meshes that have it.
struct MapQuery {
  std::string name;
  /// The values on each mesh. A coefficient is NaN outside the garments, where it does not apply.
  std::vector<MeshValues> meshes;
  std::vector<Index> users;  ///< The nodes whose cloth or skin settings use it.
  /// The maps that it is computed from; they point into the settings.
  std::vector<const MapSpec*> maps;
};

/// Returns the names that `query_map` accepts: the named maps, then the coefficients if there is
/// any cloth, and `rest` if any skin sets it.
std::vector<std::string> queryable_maps(const BakeSettings& settings);

/// Evaluates `name` on the meshes that `settings.nodes` chooses. An unknown name is a usage error.
MapQuery query_map(const Scene& scene, const BakeSettings& settings, const std::string& name,
                   Warnings& warnings);

/// Returns the bones of all the bone masks among `maps`; empty if there are none.
BoneSet bones_in(const Scene& scene, std::span<const MapSpec* const> maps);

struct Summary {
  std::size_t count = 0;
  double min = 0.0;
  double mean = 0.0;
  double max = 0.0;
};

/// Returns the count, minimum, mean and maximum of the values that are not NaN. If `selection` is
/// given, only values whose entry in it is at least 0.5 count.
Summary summarise(std::span<const float> values, std::span<const float> selection = {});

}  // namespace clothbake
