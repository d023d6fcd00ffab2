// Decides which mesh a weight map's source is read on, since it may have been painted on another
// LOD, on another mesh or in another file. transfer.h then carries the values over.
#pragma once

#include <optional>
#include <span>

#include "core/maps/transfer.h"

namespace clothbake {

/// Describes the setting that a map is computed for.
struct MapUse {
  /// The mesh nodes that the setting covers. A vertex list indexes the finest LOD among them.
  std::vector<Index> nodes;
  std::vector<std::string> materials;  ///< The garment's materials; empty for the whole mesh.
  /// Whether the map must exist for this mesh. If false, a map that was painted only on another
  /// mesh is 0 here.
  bool is_required = false;
  std::optional<float> seam_width;  ///< The garment's `weld`, in metres; unset for the default.
};

/// Returns the mesh on which to read the map's source for `here`: `here` itself, another of its
/// LODs, or a mesh that the map names. If the source exists only on unrelated meshes, returns
/// nullopt, or throws a usage error if the map is required.
std::optional<MeshRef> find_origin(const MapSpec& map, const MeshRef& here, const MapUse& use,
                                   Warnings& warnings);

}  // namespace clothbake
