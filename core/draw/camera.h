// The orthographic camera of the preview pictures, and helpers that frame a character with it.
#pragma once

#include <span>

#include "core/draw/picture.h"

namespace clothbake {

/// Returns the axes of a view: to the right, up, and towards the viewer. The angles are in degrees.
/// An `azimuth` of 0 looks at a character's front, which is +Z, and a positive `elevation` looks
/// down on it.
glm::mat3 view_axes(float azimuth, float elevation);

/// Expands `bounds`, which is in view space, to include `points` as seen along `axes`.
void include_in_view(Bounds& bounds, const glm::mat3& axes, std::span<const Vec3> points);

/// Returns the scale, in pixels per unit, at which `bounds` fits into `cell` with a small border.
float scale_to_fit(const Bounds& bounds, const Rectangle& cell);

/// An orthographic view, drawn into one cell of a picture.
struct Camera {
  glm::mat3 axes;
  Vec3 centre;  ///< The view-space point that appears in the middle of the cell.
  float scale;  ///< Pixels per unit.
  Rectangle cell;
};

/// Returns a point's pixel coordinates as x and y, and its depth in pixels as z, which grows
/// towards the viewer.
Vec3 project(const Camera& camera, const Vec3& point);

}  // namespace clothbake
