#pragma once

#include <span>
#include <vector>

#include "core/cloth/limits.h"
#include "core/cloth/material.h"
#include "core/maps/canvas.h"

namespace clothbake {

/// A drawn vertex, and the particle whose offset from the skin it takes.
struct Binding {
  Index vertex = 0;
  Index particle = 0;
};

/// A garment as particles, and how those map back to the drawn mesh. A sheet that is only simulated
/// has no bindings.
struct Sheet {
  Surface surface;                ///< The particles in the bind shape, in metres.
  std::vector<Limits> limits;     ///< For each particle.
  Mesh mesh;                      ///< The particles in the mesh's own space, to be skinned.
  std::vector<Binding> bindings;  ///< In order of vertex.
  std::vector<Weave> weave;       ///< For each particle; empty if the fabric is the same all over.
};

/// Makes a particle of each free point of the canvas and of the pinned ones near enough to hold
/// it; the rest costs the solver nothing. With no free point, the sheet is empty. `drawn` is the
/// canvas's mesh as it is to be skinned.
Sheet make_sheet(const Canvas& canvas, const Mesh& drawn, std::span<const Limits> point_limits,
                 std::span<const Weave> point_weave = {});

/// The sheet's triangles, all facing as its normals do.
std::vector<Triangle> facing_triangles(const Sheet& sheet);

}  // namespace clothbake
