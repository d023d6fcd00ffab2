#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/image.h"

namespace clothbake {

// Colours of pictures are sRGB, from 0 to 1. Places are in pixels, from the top left corner.
constexpr Vec3 kPaper{0.965F, 0.957F, 0.94F};
constexpr Vec3 kInk{0.16F, 0.17F, 0.2F};
constexpr Vec3 kFaintInk{0.47F, 0.48F, 0.52F};

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::array<std::uint8_t, 3>> pixels;
};

struct Rectangle {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

Picture blank_picture(int width, int height);

/// Adds `more`, which is as wide, below `picture`.
void append(Picture& picture, const Picture& more);

/// Covers `opacity` of a pixel, if it is in the picture.
void tint(Picture& picture, int x, int y, const Vec3& colour, float opacity);

/// A line with round ends, and so also a dot.
void draw_line(Picture& picture, const Vec2& from, const Vec2& to, float width, const Vec3& colour);

/// An ellipse that fades out towards its edge.
void draw_shadow(Picture& picture, const Vec2& centre, const Vec2& radii);

}  // namespace clothbake
