// Finds where disconnected pieces of a mesh touch, so that weight map filters can cross between
// them. This is unrelated to the solver's collision contacts.
#pragma once

#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// Returns links between separate pieces of `surface` where they intersect or touch, as a neck that
/// is stuck into a body does. Each link is a degenerate triangle with one corner repeated.
std::vector<Triangle> contact_links(const Surface& surface);

}  // namespace clothbake
