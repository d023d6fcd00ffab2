// The default glTF output: the bake as morph target animation with no skin, either lossless or
// compressed to a tolerance.
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake::gltf {

/// Returns a sink that writes the takes as a glTF with no skin: a node for each mesh node, with
/// morph targets for the frames, and an animation for each take. `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_morph_sink(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake::gltf
