// Edits the copied input document for `--cloth-bones`: adds the bones, and their weights and keys.
#pragma once

#include <set>

#include "io/gltf/write/assembler.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// The character as a glTF can play it: linearly skinned, with a full skin on each garment's mesh.
struct LinearRig {
  Scene scene;            ///< It has no clips. Those of the export's source serve.
  std::set<Index> moved;  ///< The mesh nodes whose vertices had to be moved into a skin.
};

/// `nodes` are the mesh nodes with cloth.
LinearRig linear_rig(const ExportContext& context, std::span<const Index> nodes);

/// Writes what `fitted` has beyond `rig`: its further nodes and joints, and the weights of `nodes`.
/// Each of those meshes records what it was before, and the baked `clips`, for a later bake.
void write_cloth_bones(const ExportContext& context, const LinearRig& rig, const Scene& fitted,
                       std::span<const Index> nodes, std::span<const std::string> clips,
                       Assembler& out);

/// Adds the channels of `tracks`, whose keys are linear, with rotations in 16 bits.
void add_bone_channels(const Clip& tracks, Assembler& out, Json& animation);

}  // namespace clothbake::gltf
