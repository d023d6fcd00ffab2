// Edits the animations of the copied input document for `--keep-skin`, so that they also drive the
// cloth's morph targets.
#pragma once

#include "core/pack/morphs.h"
#include "io/gltf/document.h"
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

/// The same for a copy of `document`, which `kept_document` gave. `add_more` is called for each
/// clip of the scene and each take with no clip, to add further channels to its animation.
std::vector<std::size_t> write_clips_of(
    const Document& document, const ExportContext& context,
    const std::map<Index, AddedTargets>& added,
    const std::function<void(const Clip*, Json& animation)>& add_more, Assembler& out);

/// Returns the document that a kept skin is a copy of. With `--drop-clips`, the animations that are
/// not baked are still there, but have no channels and no data.
std::shared_ptr<const Document> kept_document(const ExportContext& context);

/// Returns the clips that a kept skin has: the scene's, and any of the document's that stay beside
/// them.
std::vector<const Clip*> kept_clips(const ExportContext& context);

/// Returns the node whose morph weights the channel animates, all at once.
std::optional<Index> weighted_node(const Json& channel);

}  // namespace clothbake::gltf
