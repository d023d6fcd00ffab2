// The steps that all outputs with a kept skin share: copying the character before the cloth is
// added to it, and tidying it afterwards.
#pragma once

#include "io/gltf/write/builder.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// Starts `builder` as a copy of `document`, which `kept_document` gave, and says what players may
/// show otherwise than the bake.
void begin_character(const ExportContext& context, const Document& document, Builder& builder,
                     Warnings& warnings);

/// For each mesh node, whether each of its vertices has left the skin in any frame.
using BakedVertices = std::map<Index, std::vector<bool>>;

/// Removes what is not exported, and an avatar's springs whose cloth is now `baked`.
void end_character(const ExportContext& context, const BakedVertices& baked, Json& json);

/// Warns that the `clips`, if any, lose the cloth that bones gave them in the input.
void warn_of_lost_cloth(const ExportContext& context, std::span<const std::string> clips,
                        Warnings& warnings);

/// Returns the clips that had cloth bones in the input, and that are kept but not baked again.
std::vector<std::string> clips_with_earlier_bones(const ExportContext& context);

/// Returns the start of a message about one of the output's meshes.
std::string mesh_in(const ExportContext& context, Index node);

}  // namespace clothbake::gltf
