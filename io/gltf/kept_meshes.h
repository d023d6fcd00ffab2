// Changing the meshes of a copied document.
#pragma once

#include "io/gltf/write_morphs.h"
#include "io/sink_request.h"

namespace clothbake::gltf {

/// Whether the node's mesh was cut finer for the bake.
bool is_refined(const SinkRequest& request, Index node);

/// The node's mesh as the file is to have it. A refined one has no more influences to a vertex than
/// the coarse one's sets hold.
Mesh kept_mesh(const SinkRequest& request, Index node);

/// Gives the node a mesh that no other node has, which is the finer one if it is refined.
void give_own_mesh(const SinkRequest& request, Index node, Assembler& out);

/// Appends targets to the node's own mesh, after those that it has; their weights start at 0.
/// `segments` are those of the morphs' rows.
void append_targets(const SinkRequest& request, Index node, std::span<const Segment> segments,
                    const Morphs& morphs, OffsetWriter& offsets, Assembler& out);

/// Takes the meshes off the nodes that are not to be written, and the dropped attributes off the
/// rest.
void trim_meshes(const SinkRequest& request, Json& json);

}  // namespace clothbake::gltf
