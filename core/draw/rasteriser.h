#pragma once

#include <functional>
#include <span>

#include "core/draw/camera.h"
#include "core/scene/mesh.h"

namespace clothbake {

/// Triangles to draw, from both sides.
struct Solid {
  const Shape* shape = nullptr;
  std::span<const Triangle> triangles;
  /// The linear RGBA at a blend of a triangle's corners.
  std::function<Vec4(const Triangle& triangle, const Vec3& weights)> colour;
  bool has_holes = false;  ///< Whether to leave out what has an alpha under a half.
};

struct Lighting {
  float strength = 1.0F;  ///< At 0 colours are flat; lower it where they stand for numbers.
  float opacity = 1.0F;
};

/// Draws the solids into the camera's cell, lit and anti-aliased.
void draw_solids(Picture& picture, const Camera& camera, std::span<const Solid> solids,
                 const Lighting& lighting = {});

/// A blend of `value(vertex)` over a triangle's corners.
template <class Value>
auto blend_corners(const Triangle& triangle, const Vec3& weights, const Value& value) {
  return value(triangle[0]) * weights.x + value(triangle[1]) * weights.y +
         value(triangle[2]) * weights.z;
}

/// Near enough to `from_srgb` for the eye, and quick.
inline Vec3 roughly_linear(const Vec3& encoded) {
  return encoded * encoded * (0.71F + 0.29F * encoded);
}

}  // namespace clothbake
