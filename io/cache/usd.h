// Writes a bake as a text USD layer (.usda) with time-sampled meshes.
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake {

/// Returns a sink that writes one take as a .usda file: a mesh for each node, in world space, with
/// time samples of its points, normals and extent, and preview materials. `warnings` must outlive
/// the sink.
std::unique_ptr<FileSink> make_usd_sink(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake
