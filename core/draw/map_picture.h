// Draws a weight map as colours on the character, so that users can check it.
#pragma once

#include <string>
#include <vector>

#include "core/draw/picture.h"
#include "core/maps/bone_mask.h"

namespace clothbake {

/// A weight map to draw, and what to show with it.
struct MapView {
  std::string title;
  std::vector<Index> nodes;        ///< The mesh nodes to draw.
  std::vector<MeshValues> values;  ///< The map. Nodes without values are grey, as are NaNs.
  BoneSet bones;                   ///< The bones to highlight; if empty, no skeleton is drawn.
};

/// Draws the bind shape from four sides, with a row for each LOD, and a legend.
Picture draw_map(const Scene& scene, const MapView& view);

}  // namespace clothbake
