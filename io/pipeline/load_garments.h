// The stage of loading a job that dresses its character.
#pragma once

#include "io/pipeline/load_job.h"

namespace clothbake {

/// Returns the character's own mesh nodes that are named as cloth, and that no bone carries.
std::vector<Index> uncarried_cloth(const JobRequest& request, const Job& job);

/// Adds the garments of other files to the job's character, and binds the cloth of its own file
/// that no bone carries. Returns the mesh nodes that were added. `replaced_clips` are the
/// character's own, if `--anim` has taken their place; a garment may have been made on one of their
/// poses.
std::vector<Index> load_garments(const JobRequest& request, const ReadOptions& options,
                                 std::vector<Clip> replaced_clips, Job& job, Warnings& warnings);

}  // namespace clothbake
