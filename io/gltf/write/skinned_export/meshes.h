// Edits the meshes of the copied input document for `--keep-skin`: swaps in subdivided meshes,
// appends the cloth's morph targets and removes what is not exported.
#pragma once

#include "io/gltf/write/write_morphs.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

inline Json& mesh_at(Index node, Json& json) {
  return json["meshes"][json["nodes"][node]["mesh"].get<std::size_t>()];
}

/// Writes `mesh` in place of the triangles of the node's own, with weights unless `skin` is
/// kNoIndex.
void rewrite_mesh(const Mesh& mesh, Index node, Index skin, Assembler& out);

/// Returns whether the node's mesh was subdivided for the bake.
bool is_refined(const ExportContext& context, Index node);

/// Returns the node's mesh as it is to be written. A subdivided mesh keeps only as many influences
/// per vertex as the original's JOINTS_n sets hold.
Mesh kept_mesh(const ExportContext& context, Index node);

/// Gives the node a mesh that no other node shares. If it was subdivided, writes the subdivided
/// one.
void give_own_mesh(const ExportContext& context, Index node, Assembler& out);

/// Appends the morph targets to the node's own mesh, after those that it has, with default weights
/// of 0. `segments` describes the rows of `morphs`.
void append_targets(const ExportContext& context, Index node, std::span<const Segment> segments,
                    const Morphs& morphs, OffsetWriter& offsets, Assembler& out);

/// Removes the meshes from the nodes that are not exported, and the dropped attributes from the
/// remaining meshes.
void trim_meshes(const ExportContext& context, Json& json);

}  // namespace clothbake::gltf
