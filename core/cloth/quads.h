// The solver's unit of work is a quad: two triangles, their five edges and the hinge between
// them. Three sets of quads, the covers, take turns; each has every edge and a third of the hinges.
#pragma once

#include <array>
#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

constexpr std::size_t kCovers = 3;

/// Corners 0 and 1 are the shared edge; 2 and 3 are the wings. A lone triangle has no corner 3.
using Quad = std::array<Index, 4>;

/// The corners at the ends of each of a quad's edges. The shared edge is last.
constexpr std::array<std::array<std::size_t, 2>, 5> kQuadEdges{
    {{0, 2}, {1, 3}, {1, 2}, {0, 3}, {0, 1}}};

inline bool is_lone_triangle(const Quad& quad) { return quad[3] == kNoIndex; }

/// Every hinge of `surface` is in exactly one cover, and every edge is in all three.
std::array<std::vector<Quad>, kCovers> make_covers(const Surface& surface);

}  // namespace clothbake
