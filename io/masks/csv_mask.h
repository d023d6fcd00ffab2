// Writes and reads a per-vertex map as a CSV table with the header node,primitive,vertex,value.
#pragma once

#include <span>

#include "core/maps/map_spec.h"
#include "io/files/output.h"

namespace clothbake {

void write_csv_mask(const Scene& scene, std::span<const MeshValues> meshes, OutputFile& file);

/// Parses a CSV mask, including one that a spreadsheet has saved with other separators or decimal
/// commas. `file` names it in messages.
VertexTable parse_csv_mask(std::string_view text, const std::string& file);

}  // namespace clothbake
