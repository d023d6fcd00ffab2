#pragma once

#include <string>
#include <vector>

#include "core/draw/picture.h"
#include "core/maps/bone_mask.h"

namespace clothbake {

/// A map, and what to show with it.
struct MapView {
  std::string title;
  std::vector<Index> nodes;        ///< The mesh nodes to draw.
  std::vector<MeshValues> values;  ///< Other nodes are grey, as are NaNs.
  BoneSet bones;                   ///< Empty: no skeleton.
};

/// The bind shape from four sides, in a row for each level of detail, with a legend.
Picture draw_map(const Scene& scene, const MapView& view);

}  // namespace clothbake
