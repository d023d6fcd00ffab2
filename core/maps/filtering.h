#pragma once

#include <span>

#include "core/maps/canvas.h"
#include "core/maps/map_spec.h"

namespace clothbake {

struct CanvasValues {
  const Canvas* canvas;
  WeightMap values;
};

/// The first mesh's values after `grow` and then `smooth`. Both cross seams, and go on into other
/// pieces, and into the other meshes, where those touch.
WeightMap filtered(std::span<const CanvasValues> meshes, float grow, float smooth);

}  // namespace clothbake
