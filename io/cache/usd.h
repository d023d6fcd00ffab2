#pragma once

#include <memory>

#include "io/files/file_sink.h"
#include "io/sink_request.h"

namespace clothbake {

/// A sink that writes one take as a USD layer in text: a mesh for each node, in world space, with
/// time samples of its points, normals and extent. `warnings` must outlive it.
std::unique_ptr<FileSink> make_usd_sink(const SinkRequest& request, Warnings& warnings);

}  // namespace clothbake
