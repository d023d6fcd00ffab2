// The glTF output of `--cloth-bones`: the input character, with a few more bones that carry the
// cloth.
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake::gltf {

/// Returns a sink that fits the bones once all frames are in, and reads the file back to measure
/// their error. `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_cloth_bone_sink(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake::gltf
