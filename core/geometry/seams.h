// Sews the seams that compression or export has left slightly open.
#pragma once

#include <span>

#include "core/geometry/surface.h"
#include "core/geometry/weld.h"

namespace clothbake {

/// The widest gap that is sewn by default, as a share of the mesh's size. It is the step of
/// positions that are quantised to 11 bits, which is the coarsest that Draco uses by default.
constexpr float kWidestOpenSeam = 1.0F / 2048;

/// Returns for each point whether an edge with only one triangle ends there.
std::vector<bool> border_points(const Surface& surface);

/// Joins the border points of `surface` that lie within `tolerance` of each other. Points are never
/// joined across more than a quarter of an edge of theirs, so that no triangle collapses. The
/// result numbers the surface's points, as a `Weld` numbers vertices.
Weld sew_borders(const Surface& surface, float tolerance);

}  // namespace clothbake
