#include "core/draw/legend.h"

#include <algorithm>

#include "core/draw/text.h"

namespace clothbake {
namespace {

constexpr Vec3 kGreen{0.16F, 0.68F, 0.33F};
constexpr Vec3 kYellow{1.0F, 0.88F, 0.2F};
constexpr Vec3 kBlue{0.13F, 0.36F, 0.9F};
constexpr Vec3 kPurple{0.62F, 0.2F, 0.75F};
constexpr Vec3 kGrey{0.8F, 0.8F, 0.81F};

constexpr int kBarLeft = 48;
constexpr int kBarWidth = 560;
constexpr int kBarTop = 10;
constexpr int kBarHeight = 18;

void draw_column(Picture& picture, int x, const Vec3& colour) {
  for (int y = kBarTop; y < kBarTop + kBarHeight; ++y) tint(picture, x, y, colour, 1);
}

void draw_label(Picture& picture, int x, const std::string& text) {
  draw_text(picture, {x, kBarTop + kBarHeight + 22}, text, {16, kInk, Align::kCentre});
}

}  // namespace

ColourScale colour_scale(std::span<const MeshValues> meshes) {
  ColourScale scale;
  for (const MeshValues& mesh : meshes) {
    for (const float value : mesh.values) {
      scale.has_infinite = scale.has_infinite || std::isinf(value);
      if (!std::isfinite(value)) continue;
      scale.lowest = std::min(scale.lowest, value);
      scale.highest = std::max(scale.highest, value);
    }
  }
  // A mask that is 1 all over should not look like one that is 0.
  if (scale.lowest == scale.highest) scale.lowest = std::min(scale.lowest, 0.0F);
  return scale;
}

Vec3 colour_of(const ColourScale& scale, float value) {
  if (!std::isfinite(value)) return std::isnan(value) ? kGrey : kPurple;
  if (!(scale.highest > scale.lowest)) return kGreen;
  const float place =
      std::clamp((value - scale.lowest) / (scale.highest - scale.lowest), 0.0F, 1.0F);
  if (place < 0.5F) return glm::mix(kGreen, kYellow, 2 * place);
  // Straight from yellow to blue would pass through grey, which means something else.
  constexpr Vec3 kSky{0.5F, 0.82F, 0.95F};
  return place < 0.75F ? glm::mix(kYellow, kSky, 4 * place - 2)
                       : glm::mix(kSky, kBlue, 4 * place - 3);
}

Picture draw_legend(const ColourScale& scale, bool has_grey, int width) {
  constexpr int kSwatch = 48;
  constexpr int kSwatchPitch = 110;
  Picture picture = blank_picture(width, 68);
  int left = kBarLeft;
  const auto draw_swatch = [&](const Vec3& colour, const std::string& label) {
    for (int x = 0; x < kSwatch; ++x) draw_column(picture, left + x, colour);
    draw_label(picture, left + kSwatch / 2, label);
    left += kSwatchPitch;
  };
  if (scale.highest > scale.lowest) {
    for (int x = 0; x <= kBarWidth; ++x) {
      const float value = glm::mix(scale.lowest, scale.highest, static_cast<float>(x) / kBarWidth);
      draw_column(picture, left + x, colour_of(scale, value));
      if (x % (kBarWidth / 4) == 0) draw_label(picture, left + x, fmt::format("{:.3g}", value));
    }
    left += kBarWidth + kSwatchPitch - kSwatch;
  } else if (scale.highest == scale.lowest) {
    draw_swatch(kGreen, fmt::format("{:.3g}", scale.lowest));
  }
  if (scale.has_infinite) draw_swatch(kPurple, "inf");
  if (has_grey) draw_swatch(kGrey, "not used");
  return picture;
}

}  // namespace clothbake
