// The notes that say where a glTF with morph targets will disappoint, and which option mends that.
#pragma once

#include "core/pack/layout.h"
#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// For a plain cache that is cut into copies: says that its clips, if it has several, will not
/// blend.
void remark_on_copies(const ExportContext& context, Warnings& warnings);

/// Says if a mesh has more `targets` than some phones can play, unless the user allowed far more.
void remark_on_phones(const ExportContext& context, std::size_t targets, Warnings& warnings);

/// For a lossless plain cache: says what a kept skin would save, if most of it is not cloth.
void remark_on_body(const ExportContext& context, const Layout& layout, Warnings& warnings);

}  // namespace clothbake::gltf
