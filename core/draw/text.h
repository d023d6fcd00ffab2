// Draws the labels of preview pictures, in a font that is built into the program.
#pragma once

#include <string_view>

#include "core/draw/picture.h"

namespace clothbake {

enum class Align { kLeft, kCentre, kRight };

struct TextStyle {
  float size = 15.0F;  ///< The height of a line, in pixels.
  Vec3 colour = kFaintInk;
  Align align = Align::kLeft;
};

/// Returns the width of `text` in pixels, at a line height of `size` pixels.
float text_width(std::string_view text, float size);

/// Draws one line of UTF-8, with `anchor` on its baseline.
void draw_text(Picture& picture, const Vec2& anchor, std::string_view text,
               const TextStyle& style = {});

}  // namespace clothbake
