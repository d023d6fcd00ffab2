// Decimates a dense cloth mesh by edge collapse, to get a coarser mesh to simulate. The solver
// needs evenly sized triangles, which simplifiers made for rendering do not leave on flat cloth.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns triangles over a subset of the surface's points, with edges of about `length` wherever
/// the original edges are shorter. Boundaries, their corners and the outline of the pinned region
/// stay in place.
std::vector<Triangle> coarsen(const Surface& surface, const std::vector<bool>& is_pinned,
                              float length);

/// The same, but edges also stay shorter where a point would otherwise be left more than
/// `tolerance` off the surface. That keeps pleats and other modelled folds.
std::vector<Triangle> coarsen(const Surface& surface, const std::vector<bool>& is_pinned,
                              float length, float tolerance);

}  // namespace clothbake
