// A decoded image, with bilinear sampling and sRGB conversion, for texture maps and previews.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

using Vec2 = glm::vec2;

/// An image's pixels as its file stores them, row by row from the top.
struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t channels = 1;            ///< 1: grey. 2: grey and alpha. 3: RGB. 4: RGBA.
  std::vector<std::uint16_t> samples;  ///< Interleaved channel values, from 0 to 65535.
};

/// Returns the bilinearly filtered RGBA at `uv`, from 0 to 1. Outside 0..1 the image repeats.
Vec4 sample(const Image& image, const Vec2& uv);

/// The distance by which UVs often stray outside the tile that they were laid out in.
constexpr float kUvSlop = 0.01F;

float to_srgb(float linear);
float from_srgb(float encoded);

}  // namespace clothbake
