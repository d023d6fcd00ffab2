// Writes vertex animation textures (VAT): EXR images of offsets and normals for a vertex shader to
// sample, with a static mesh and a JSON description.
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake {

/// Returns the files written beside `NAME.vat.exr`: the normal image, the mesh and the description.
std::vector<Path> vat_companions(const Path& path);

/// Throws if the take's frames and vertices do not fit in a texture of 16384 texels a side.
void require_room_for_vat(const ExportContext& context);

/// Returns a sink that writes one take as a VAT. `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_vat_sink(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake
