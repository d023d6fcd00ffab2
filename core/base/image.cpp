#include "core/base/image.h"

#include <algorithm>

#include "core/base/portable_math.h"

namespace clothbake {
namespace {

Vec4 pixel(const Image& image, std::size_t x, std::size_t y) {
  const std::uint16_t* const samples = &image.samples[(y * image.width + x) * image.channels];
  const float alpha =
      image.channels % 2 == 0 ? static_cast<float>(samples[image.channels - 1]) : 65535.0F;
  const Vec3 colour =
      image.channels < 3 ? Vec3(samples[0]) : Vec3(samples[0], samples[1], samples[2]);
  return Vec4(colour, alpha) / 65535.0F;
}

/// The two pixels on either side of a coordinate, and the weight of the second.
struct Between {
  std::size_t first;
  std::size_t second;
  float share;
};

/// Finds the pixels to blend along one axis. The filter clamps at the edges, so that a UV island
/// that touches one edge does not pick up the opposite edge's values.
Between between(float coordinate, std::size_t size) {
  constexpr float kEdge = 1e-4F;
  if (!std::isfinite(coordinate)) coordinate = 0;
  if (coordinate < -kEdge || coordinate > 1 + kEdge) coordinate -= std::floor(coordinate);
  const auto count = static_cast<float>(size);
  const float place = std::clamp(coordinate * count - 0.5F, 0.0F, count - 1);
  const auto first = static_cast<std::size_t>(place);
  return {first, std::min(first + 1, size - 1), place - static_cast<float>(first)};
}

}  // namespace

Vec4 sample(const Image& image, const Vec2& uv) {
  const Between x = between(uv.x, image.width);
  const Between y = between(uv.y, image.height);
  const auto mixed = [](const Vec4& from, const Vec4& to, float share) {
    return from + (to - from) * share;
  };
  const auto row = [&](std::size_t at) {
    return mixed(pixel(image, x.first, at), pixel(image, x.second, at), x.share);
  };
  return mixed(row(y.first), row(y.second), y.share);
}

float to_srgb(float linear) {
  if (!(linear > 0.0031308F)) return 12.92F * linear;
  return static_cast<float>(1.055 * portable::pow(std::min(linear, 1e6F), 1 / 2.4) - 0.055);
}

float from_srgb(float encoded) {
  if (encoded <= 0.04045F) return encoded / 12.92F;
  return static_cast<float>(portable::pow((encoded + 0.055) / 1.055, 2.4));
}

}  // namespace clothbake
