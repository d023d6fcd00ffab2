#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// Links between separate pieces of `surface` where they cross or touch, as a neck that is stuck
/// into a body does. Each link is a triangle with a corner repeated.
std::vector<Triangle> contact_links(const Surface& surface);

}  // namespace clothbake
