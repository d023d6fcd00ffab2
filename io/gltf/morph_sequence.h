#pragma once

#include <memory>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake::gltf {

/// A sink that writes the takes as a glTF with no skin: a node for each mesh node, with morph
/// targets for the frames, and an animation for each take. `warnings` must outlive it.
std::unique_ptr<FileSink> make_morph_sink(const SinkRequest& request, Warnings& warnings);

}  // namespace clothbake::gltf
