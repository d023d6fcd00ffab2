// Vertex animation textures: offsets and normals in images, for a vertex shader to look up.
#pragma once

#include <memory>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake {

/// For `NAME.vat.exr`: the normals' image, the mesh and the description.
std::vector<Path> vat_companions(const Path& path);

/// Refuses a take that no texture can hold.
void require_room_for_vat(const SinkRequest& request);

/// `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_vat_sink(const SinkRequest& request, Warnings& warnings);

}  // namespace clothbake
