// Chooses the sheet that is simulated for a garment's drawn meshes, and binds each of them to it.
#pragma once

#include "core/garment/cloth_selection.h"
#include "core/garment/garment.h"

namespace clothbake {

/// Refers to the drawn meshes of one garment.
struct GarmentMeshes {
  std::vector<ClothSelection*> simulated;  ///< One, or several that are joined.
  std::vector<ClothSelection*> levels;     ///< Their coarser LODs.
  std::vector<ClothSelection*> trims;
};

/// Holds a garment's simulated mesh, and the members of `Garment` that tie it to the drawn ones.
struct BoundSheet {
  std::optional<SimMesh> proxy_mesh;  ///< Unset if the first drawn mesh is simulated as it is.
  float coarse_edge = 0.0F;  ///< The edge length of a `CoarseSheet`; 0 if the mesh is not one.
  /// Whether it is a `CoarseSheet` under one drawn mesh, with no lining, trim or joined part that a
  /// move of that mesh alone would leave behind.
  bool is_drawn_alone = false;
  std::vector<Triangle> triangles;
  std::vector<Index> vertices;
  std::vector<RenderBinding> render_bindings;
};

/// It may reorder the points of the drawn meshes and change their normals, and adds the depth of a
/// lining to the first one's `thickness`.
BoundSheet make_bound_sheet(const Scene& rigged, const GarmentMeshes& meshes);

}  // namespace clothbake
