// Splits a mesh into quads, the solver's unit of work: two triangles, their five edges and the
// hinge between them. Three sets of quads, called covers, are solved in successive substeps. Each
// cover has every edge and about a third of the hinges.
#pragma once

#include <array>
#include <vector>

#include "core/geometry/surface.h"

namespace clothbake {

/// The number of covers, and so of substeps in a round, which solves each cover once.
constexpr std::size_t kCovers = 3;

/// Holds a quad's corners: 0 and 1 are on the shared edge, and 2 and 3 are the wing tips. Corner 3
/// of a lone triangle is kNoIndex.
using Quad = std::array<Index, 4>;

/// The corners at the ends of each of a quad's edges. The shared edge is last.
constexpr std::array<std::array<std::size_t, 2>, 5> kQuadEdges{
    {{0, 2}, {1, 3}, {1, 2}, {0, 3}, {0, 1}}};

inline bool is_lone_triangle(const Quad& quad) { return quad[3] == kNoIndex; }

/// Returns the quads of each cover. Every hinge of `surface` is in exactly one cover, and every
/// edge is in all three.
std::array<std::vector<Quad>, kCovers> make_covers(const Surface& surface);

}  // namespace clothbake
