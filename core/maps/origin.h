#pragma once

#include <optional>
#include <span>

#include "core/maps/transfer.h"

namespace clothbake {

/// What a map is wanted for.
struct MapUse {
  /// The nodes that one setting covers. A vertex list counts in the finest level among them.
  std::vector<Index> nodes;
  std::vector<std::string> materials;  ///< The garment's; empty for the whole mesh.
  /// Whether the map must reach the mesh. If not, one that was painted on another mesh is 0 here.
  bool is_required = false;
};

/// The mesh on which the map's source is to be read for `here`: itself, another of its levels, or
/// one that the map names. None if the source is only on unrelated meshes and is not required.
std::optional<Site> find_origin(const MapSpec& map, const Site& here, const MapUse& use,
                                Warnings& warnings);

}  // namespace clothbake
