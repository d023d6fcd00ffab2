// The software rasteriser behind all previews: depth-buffered, supersampled and simply lit.
#pragma once

#include <functional>
#include <span>

#include "core/draw/camera.h"
#include "core/scene/mesh.h"

namespace clothbake {

/// A set of double-sided triangles to draw, with a function that colours them.
struct Solid {
  const Shape* shape = nullptr;
  std::span<const Triangle> triangles;
  /// Returns the linear RGBA at the barycentric `weights` of a triangle.
  std::function<Vec4(const Triangle& triangle, const Vec3& weights)> colour;
  bool has_holes = false;  ///< Whether to discard fragments whose alpha is below 0.5.
};

/// Says how strongly solids are shaded, and how opaque they are.
struct Lighting {
  float strength = 1.0F;  ///< From 0 (unlit) to 1. Lower it where colours stand for numbers.
  float opacity = 1.0F;
};

/// Draws the solids into the camera's cell, lit and anti-aliased.
void draw_solids(Picture& picture, const Camera& camera, std::span<const Solid> solids,
                 const Lighting& lighting = {});

/// Interpolates `value(vertex)` over a triangle's corners with the barycentric `weights`.
template <class Value>
auto blend_corners(const Triangle& triangle, const Vec3& weights, const Value& value) {
  return value(triangle[0]) * weights.x + value(triangle[1]) * weights.y +
         value(triangle[2]) * weights.z;
}

/// Converts sRGB to linear by a fast approximation of `from_srgb` that is good enough for the eye.
inline Vec3 roughly_linear(const Vec3& encoded) {
  return encoded * encoded * (0.71F + 0.29F * encoded);
}

}  // namespace clothbake
