// Removes the detached pieces that ride on a garment's main ones, and so are not simulated. `size`
// is the diagonal of the garment's bounds.
#pragma once

#include "core/geometry/surface.h"

namespace clothbake {

/// Removes trims: small pieces that touch a large one and nowhere stray far from it.
void remove_trims(std::span<const Vec3> points, float size, std::vector<Triangle>& triangles);

/// Removes each piece that lies closely over or under a main one nearly all over, such as a lining
/// or a card of hair. A large one stays if it lies clear of the others and has a point that
/// `is_pinned`, which may be empty.
void remove_close_layers(std::span<const Vec3> points, float size,
                         const std::vector<bool>& is_pinned, std::vector<Triangle>& triangles);

}  // namespace clothbake
