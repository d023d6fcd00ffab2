#pragma once

#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "core/bake/shading.h"
#include "core/bake/sheet.h"
#include "core/base/warnings.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// One mesh node's cloth, ready to be simulated in any clip.
struct Garment {
  ClothSettings settings;  ///< With its name filled in.
  Index node;
  Index root;  ///< kNoIndex if no one node carries it; then the world stands in.
  std::vector<Binding> bindings;
  Skinner skinner;  ///< Of the particles.
  Fabric fabric;
  Shading shading;
  std::size_t main_entry;  ///< The palette entry that carries the most of it.
  DVec3 centre;            ///< In the mesh's own space.
};

/// The garments of `cloths` that have a vertex free to move. Their maps are computed in `context`,
/// and they are skinned as in `rigged`, which must outlive them.
std::vector<Garment> make_garments(const MapContext& context, const Scene& rigged,
                                   std::span<const ClothSettings> cloths);

}  // namespace clothbake
