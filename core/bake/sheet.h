#pragma once

#include <span>
#include <vector>

#include "core/cloth/limits.h"
#include "core/maps/canvas.h"

namespace clothbake {

/// A drawn vertex, and the particle whose offset from the skin it takes.
struct Binding {
  Index vertex = 0;
  Index particle = 0;
};

/// What the solver sees of a garment, and how that maps back to the drawn mesh.
struct Sheet {
  Surface surface;                ///< The particles in the bind shape, in metres.
  std::vector<Limits> limits;     ///< For each particle.
  Mesh mesh;                      ///< The particles in the mesh's own space, to be skinned.
  std::vector<Binding> bindings;  ///< In order of vertex.
};

/// Makes a particle of each free point of the canvas and of the pinned ones near enough to hold
/// it; the rest costs the solver nothing. With no free point, the sheet is empty. `drawn` is the
/// canvas's mesh as it is to be skinned.
Sheet make_sheet(const Canvas& canvas, const Mesh& drawn, std::span<const Limits> point_limits);

}  // namespace clothbake
