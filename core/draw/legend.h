// The colour scale of weight map pictures, and the legend that explains it.
#pragma once

#include <span>

#include "core/draw/picture.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// The range of values that colours stand for: the lowest is green, the middle yellow and the
/// highest blue.
struct ColourScale {
  float lowest = kInfinity;    ///< The lowest finite value.
  float highest = -kInfinity;  ///< The highest finite value.
  bool has_infinite = false;
};

/// Returns the scale that spans all values of `meshes`. A constant positive map is scaled from 0.
ColourScale colour_scale(std::span<const MeshValues> meshes);

/// Returns the sRGB colour for `value`. Infinity is purple, and NaN, meaning no value, is grey.
Vec3 colour_of(const ColourScale& scale, float value);

/// Draws a strip, `width` pixels wide, that labels the scale's colours with their values.
/// `has_grey` adds a swatch for "not used".
Picture draw_legend(const ColourScale& scale, bool has_grey, int width);

}  // namespace clothbake
