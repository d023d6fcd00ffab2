// Changing the animations of a copied document.
#pragma once

#include "core/pack/morphs.h"
#include "io/gltf/assembler.h"
#include "io/sink_request.h"

namespace clothbake::gltf {

/// The morph targets that were appended to a node's mesh.
struct AddedTargets {
  std::size_t count = 0;
  std::vector<WeightKey> keys;  ///< With the first of these targets as number 0.
};

/// Drives the added targets from inside the takes' clips, and holds them at 0 in any other clip
/// that animates the mesh's own. Clips from other files are added. Returns each take's animation.
std::vector<std::size_t> write_kept_clips(const SinkRequest& request,
                                          const std::map<Index, AddedTargets>& added,
                                          Assembler& out);

}  // namespace clothbake::gltf
