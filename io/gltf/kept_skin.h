#pragma once

#include <memory>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake::gltf {

/// A sink that writes the character as it was read, with morph targets for all that its own
/// skinning does not do. `warnings` must outlive it.
std::unique_ptr<FileSink> make_kept_skin_sink(const SinkRequest& request, Warnings& warnings);

}  // namespace clothbake::gltf
