#include "core/draw/text.h"

#include <stb/stb_truetype.h>

#include <bit>

#include "core/base/names.h"

// The font is built into the program, so that pictures need nothing of the machine they are made
// on.
asm(".pushsection .rodata\n"
    ".balign 16\n"
    "clothbake_font:\n"
    ".incbin \"" CLOTHBAKE_FONT
    "\"\n"
    ".popsection");
extern "C" const unsigned char clothbake_font;

namespace clothbake {
namespace {

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo info = [] {
    stbtt_fontinfo loaded{};
    stbtt_InitFont(&loaded, &clothbake_font, 0);
    return loaded;
  }();
  return info;
}

std::vector<int> code_points(std::string_view text) {
  std::vector<int> codes;
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    const int bits = byte & (0x7F >> std::countl_one(byte));
    if (continues_character(each) && !codes.empty()) {
      codes.back() = (codes.back() & 0xFFFF) << 6 | bits;
    } else {
      codes.push_back(bits);
    }
  }
  return codes;
}

float advance(int code, float scale) {
  int width = 0;
  stbtt_GetCodepointHMetrics(&font(), code, &width, nullptr);
  return static_cast<float>(width) * scale;
}

}  // namespace

float text_width(std::string_view text, float size) {
  float width = 0.0F;
  for (const int code : code_points(text)) {
    width += advance(code, stbtt_ScaleForPixelHeight(&font(), size));
  }
  return width;
}

void draw_text(Picture& picture, const Vec2& anchor, std::string_view text,
               const TextStyle& style) {
  const float scale = stbtt_ScaleForPixelHeight(&font(), style.size);
  float pen = anchor.x - text_width(text, style.size) * static_cast<float>(style.align) / 2;
  for (const int code : code_points(text)) {
    if (pen > static_cast<float>(picture.width)) return;
    const float whole = std::floor(pen);
    Rectangle box;
    unsigned char* const glyph = stbtt_GetCodepointBitmapSubpixel(
        &font(), scale, scale, pen - whole, 0, code, &box.width, &box.height, &box.left, &box.top);
    for (int i = 0; i < box.width * box.height; ++i) {
      tint(picture, static_cast<int>(whole) + box.left + i % box.width,
           static_cast<int>(anchor.y) + box.top + i / box.width, style.colour,
           static_cast<float>(glyph[i]) / 255);
    }
    stbtt_FreeBitmap(glyph, nullptr);
    pen += advance(code, scale);
  }
}

}  // namespace clothbake
