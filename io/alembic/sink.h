// Writes a bake as an Alembic file (.abc) of polygon meshes.
#pragma once

#include <memory>

#include "io/sinks/export_context.h"
#include "io/sinks/file_sink.h"

namespace clothbake::alembic {

/// Returns a sink that streams one take: for each node, a transform that is the identity, and under
/// it a mesh in world space with a face set for each material. `warnings` must outlive the sink.
std::unique_ptr<FileSink> make_sink(const ExportContext& context, Warnings& warnings);

}  // namespace clothbake::alembic
