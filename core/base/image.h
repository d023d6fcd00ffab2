#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

using Vec2 = glm::vec2;

/// Pixels as a file stores them, row by row from the top.
struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t channels = 1;            ///< Grey; grey and alpha; RGB; or RGBA.
  std::vector<std::uint16_t> samples;  ///< From 0 to 65535.
};

/// The RGBA at `uv`, from 0 to 1, blended between pixels. Beyond 0..1 the image repeats.
Vec4 sample(const Image& image, const Vec2& uv);

/// UVs often stray this far out of the tile that they were laid out in.
constexpr float kUvSlop = 0.01F;

float to_srgb(float linear);
float from_srgb(float encoded);

}  // namespace clothbake
