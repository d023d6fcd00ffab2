// The 8-bit RGB image that previews are drawn into, with basic 2D drawing. Colours are sRGB, from 0
// to 1. Coordinates are in pixels, from the top left corner.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/image.h"

namespace clothbake {

// The colours of the background, of text and of secondary text.
constexpr Vec3 kPaper{0.965F, 0.957F, 0.94F};
constexpr Vec3 kInk{0.16F, 0.17F, 0.2F};
constexpr Vec3 kFaintInk{0.47F, 0.48F, 0.52F};

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::array<std::uint8_t, 3>> pixels;  ///< Row by row from the top.
};

struct Rectangle {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

/// Returns a picture filled with `kPaper`.
Picture blank_picture(int width, int height);

/// Appends `more`, which must be equally wide, below `picture`.
void append(Picture& picture, const Picture& more);

/// Blends `colour` over one pixel with the given `opacity`. A pixel outside the picture is ignored.
void tint(Picture& picture, int x, int y, const Vec3& colour, float opacity);

/// Draws an anti-aliased line with round caps. If `from` equals `to`, that is a dot.
void draw_line(Picture& picture, const Vec2& from, const Vec2& to, float width, const Vec3& colour);

/// Draws a soft shadow: a dark ellipse that fades out towards its edge.
void draw_shadow(Picture& picture, const Vec2& centre, const Vec2& radii);

}  // namespace clothbake
