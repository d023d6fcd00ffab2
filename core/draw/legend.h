#pragma once

#include <span>

#include "core/draw/picture.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// How values become colours: the lowest is green, the middle yellow and the highest blue.
struct ColourScale {
  float lowest = kInfinity;  ///< Of the finite values.
  float highest = -kInfinity;
  bool has_infinite = false;
};

ColourScale colour_scale(std::span<const MeshValues> meshes);

/// In sRGB. Infinity is purple, and NaN, for no value, is grey.
Vec3 colour_of(const ColourScale& scale, float value);

/// A strip that gives the number for each colour.
Picture draw_legend(const ColourScale& scale, bool has_grey, int width);

}  // namespace clothbake
