#pragma once

#include <span>

#include "core/draw/picture.h"

namespace clothbake {

/// The axes of a view: to the right, up, and towards the viewer. In degrees, an `azimuth` of 0
/// looks at a character's front, which is +Z, and `elevation` looks down on it.
glm::mat3 view_axes(float azimuth, float elevation);

/// The bounds of `points` along `axes`, added to `bounds`.
void include_in_view(Bounds& bounds, const glm::mat3& axes, std::span<const Vec3> points);

/// The pixels for each unit at which `bounds` fits into `cell`, with a margin.
float scale_to_fit(const Bounds& bounds, const Rectangle& cell);

/// An orthographic view, drawn into one cell of a picture.
struct Camera {
  glm::mat3 axes;
  Vec3 centre;  ///< Along `axes`: what is in the middle of the cell.
  float scale;  ///< Pixels for each unit.
  Rectangle cell;
};

/// A point's place in the picture, and its nearness to the viewer in pixels.
Vec3 project(const Camera& camera, const Vec3& point);

}  // namespace clothbake
