#pragma once

#include <optional>
#include <vector>

#include "core/bake/harness.h"
#include "core/bake/refine.h"
#include "core/bake/ride.h"
#include "core/bake/shading.h"

namespace clothbake {

/// A mesh node that shows a garment: the one that it was made for, or a coarser level of that.
struct Wearer {
  Index node;
  std::vector<Binding> bindings;  ///< To the ride's points or, without one, to the particles.
  Shading shading;
  std::optional<Ride> ride;
};

/// A garment that is worn under another, as that one meets it.
struct Underlayer {
  std::size_t garment;  ///< Its place among the garments, which is an earlier one.
  Shell shell;
};

/// One piece of cloth, ready to be simulated in any clip.
struct Garment {
  ClothSettings settings;  ///< With its name filled in.
  Index node;
  Index root;       ///< kNoIndex if no one node carries it; then the world stands in.
  Skinner skinner;  ///< Of the particles.
  Fabric fabric;
  std::vector<Triangle> triangles;  ///< Between the particles, wound alike.
  std::vector<LimitBlock> limits;   ///< By particle, where the fabric's are by slot.
  std::vector<Index> vertices;  ///< For each particle, a vertex of the node that is at or near it.
  std::size_t main_entry;       ///< The palette entry that carries the most of it.
  DVec3 centre;                 ///< In the mesh's own space.
  Matrix from_bind;             ///< From metres in the bind shape to that space.
  std::vector<Wearer> wearers;
  Harness harness;
  std::vector<Underlayer> underlayers;
};

/// The nearest common ancestor of the joints that carry weight in the node's skin.
Index default_root(const Scene& scene, Index node);

/// The garments of the settings that have a vertex free to move, with inner ones before those that
/// are worn over them. Their maps are computed in `context`, and they are skinned as in `rigged`,
/// which must outlive them.
std::vector<Garment> make_garments(const MapContext& context, const Scene& rigged,
                                   const Refinements& refinements, const BakeSettings& settings);

}  // namespace clothbake
