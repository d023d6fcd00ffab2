// Edits the animations of the copied input document for `--keep-skin`, so that they also drive the
// cloth's morph targets.
#pragma once

#include "core/pack/morphs.h"
#include "io/gltf/write/assembler.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// The morph targets that were appended to a node's mesh.
struct AddedTargets {
  std::size_t count = 0;
  /// Their weight keys, in which the first appended target is number 0.
  std::vector<WeightKey> keys;
};

/// Animates the `added` targets, which are keyed by node, within the takes' clips, and holds them
/// at 0 in any other clip that animates the mesh's own targets. Also adds clips that came from
/// other files. Returns each take's animation index, or kNoIndex if it is left with no channels.
std::vector<std::size_t> write_kept_clips(const ExportContext& context,
                                          const std::map<Index, AddedTargets>& added,
                                          Assembler& out);

}  // namespace clothbake::gltf
