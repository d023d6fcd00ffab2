// Describes a character, and what a spec makes of it, for the editor's page.
// cli/editor/page/src/types.ts has the same shapes.
#pragma once

#include "io/editing/paint_file.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

/// Returns what no edit changes: the meshes in their bind shape, the materials, bones and clips.
Json character_json(const Job& job, PacketWriter& packet, Warnings& warnings);

/// Returns the job's cloths with their values at each vertex, its maps and its wind. Of the maps,
/// only the one called `shown` has its values.
Json evaluation_json(const Job& job, std::span<const PaintUse> uses, const std::string& shown,
                     PacketWriter& packet, Warnings& warnings);

}  // namespace clothbake
