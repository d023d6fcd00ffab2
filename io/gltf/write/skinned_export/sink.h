// The glTF output of `--keep-skin`: the input character with its skeleton and clips, plus the cloth
// as morph targets that apply before skinning.
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake::gltf {

/// Returns a sink that writes the character as it was read, with morph targets for all motion that
/// its own skinning does not produce. `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_kept_skin_sink(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake::gltf
