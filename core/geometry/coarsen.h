#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// Triangles between some of the surface's points, with edges of about `length` where its own are
/// shorter. Its borders, their corners and the line where its pinned points end all stay in place.
/// A solver needs even cells, which simplifiers made for drawing do not leave on flat cloth.
std::vector<Triangle> coarsen(const Surface& surface, const std::vector<bool>& is_pinned,
                              float length);

}  // namespace clothbake
