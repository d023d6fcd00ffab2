// A map as a table with the header node,primitive,vertex,value.
#pragma once

#include <span>

#include "core/maps/map_spec.h"
#include "io/files/output.h"

namespace clothbake {

void write_csv_mask(const Scene& scene, std::span<const MeshValues> meshes, OutputFile& file);

/// Reads such a table, also as a spreadsheet saves it again. `file` names it in messages.
VertexTable parse_csv_mask(std::string_view text, const std::string& file);

}  // namespace clothbake
