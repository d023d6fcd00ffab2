// Applies a weight map's `grow` and `smooth` filters across seams and neighbouring meshes.
#pragma once

#include <span>

#include "core/maps/map_spec.h"
#include "core/maps/welded_mesh.h"

namespace clothbake {

/// A weight map, with one value for each vertex, and the welded mesh that it lies on.
struct WeldedValues {
  const WeldedMesh* welded;
  WeightMap values;
};

/// Returns the first mesh's values after growing by `grow` and then smoothing by `smooth`, both in
/// metres. The filters cross seams, and continue into other pieces and the other `meshes` where
/// those touch.
WeightMap filtered(std::span<const WeldedValues> meshes, float grow, float smooth);

}  // namespace clothbake
