// Writes and reads a per-vertex map as JSON: for each node, a list of values for each primitive.
#pragma once

#include <span>

#include "core/maps/map_spec.h"
#include "io/files/output.h"

namespace clothbake {

void write_json_mask(const Scene& scene, std::span<const MeshValues> meshes, OutputFile& file);

/// Parses a JSON mask. `file` names it in messages.
VertexTable parse_json_mask(std::string_view text, const std::string& file);

}  // namespace clothbake
