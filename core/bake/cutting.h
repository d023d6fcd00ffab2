#pragma once

#include "core/bake/refine.h"
#include "core/bake/sheet.h"

namespace clothbake {

/// One mesh node's part of a `[[cloth]]`, with its limits painted on.
struct Cutting {
  ClothSettings settings;  ///< With its name filled in.
  Canvas canvas;
  Sheet drawn;
};

/// The cuttings of `cloths` that have a vertex free to move. A garment's coarser levels of detail
/// come with it, named or not. `rigged` is the context's scene as it is to be baked.
std::vector<Cutting> cut_out(const MapContext& context, const Scene& rigged,
                             const Refinements& refinements, std::span<const ClothSettings> cloths);

/// Warns if cloth can slip past the spheres behind the particles of `sheet`.
void warn_of_small_spheres(const Sheet& sheet, const ClothSettings& cloth, Warnings& warnings);

}  // namespace clothbake
