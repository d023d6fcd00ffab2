#include "core/draw/picture.h"

#include <algorithm>

namespace clothbake {
namespace {

/// Tints each pixel between two corners by `opacity` at its centre.
template <class Opacity>
void fill(Picture& picture, const Vec2& low, const Vec2& high, const Vec3& colour,
          const Opacity& opacity) {
  const Vec2 size(picture.width, picture.height);
  if (glm::any(glm::isnan(low + high))) return;
  const glm::ivec2 first(glm::clamp(low, Vec2(0), size));
  const glm::ivec2 last(glm::clamp(high, Vec2(0), size));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) tint(picture, x, y, colour, opacity(Vec2(x, y) + 0.5F));
  }
}

std::uint8_t to_byte(float value) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
}

}  // namespace

Picture blank_picture(int width, int height) {
  const std::array paper{to_byte(kPaper.r * 255), to_byte(kPaper.g * 255), to_byte(kPaper.b * 255)};
  return {width, height,
          std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), paper)};
}

void append(Picture& picture, const Picture& more) {
  picture.width = more.width;
  picture.height += more.height;
  picture.pixels.insert(picture.pixels.end(), more.pixels.begin(), more.pixels.end());
}

void tint(Picture& picture, int x, int y, const Vec3& colour, float opacity) {
  if (x < 0 || y < 0 || x >= picture.width || y >= picture.height || !(opacity > 0)) return;
  auto& [red, green, blue] =
      picture.pixels[static_cast<std::size_t>(std::int64_t{y} * picture.width + x)];
  const Vec3 mixed = glm::mix(Vec3(red, green, blue), colour * 255.0F, std::min(opacity, 1.0F));
  red = to_byte(mixed.r);
  green = to_byte(mixed.g);
  blue = to_byte(mixed.b);
}

void draw_line(Picture& picture, const Vec2& from, const Vec2& to, float width,
               const Vec3& colour) {
  const Vec2 run = to - from;
  fill(picture, glm::min(from, to) - width, glm::max(from, to) + width, colour,
       [&](const Vec2& point) {
         const float along =
             std::clamp(glm::dot(point - from, run) / (glm::dot(run, run) + 1e-6F), 0.0F, 1.0F);
         return width / 2 + 0.5F - glm::distance(point, from + run * along);
       });
}

void draw_shadow(Picture& picture, const Vec2& centre, const Vec2& radii) {
  fill(picture, centre - radii, centre + radii, kInk, [&](const Vec2& point) {
    const Vec2 arm = (point - centre) / radii;
    const float inside = std::max(1 - glm::dot(arm, arm), 0.0F);
    return 0.2F * inside * inside;
  });
}

}  // namespace clothbake
