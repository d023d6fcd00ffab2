// The notes and warnings that a bake gives about its settings and its clips.
#pragma once

#include "core/bake/baker.h"
#include "io/pipeline/load_job.h"

namespace clothbake {

/// Returns one line on the garment's particles, substeps and root.
std::string garment_summary(const Garment& garment, const Scene& scene);

/// Points out settings that can have no effect, and the caveats of the takes' clips.
void note_settings(const Job& job, const JobRequest& request, std::span<const Take> takes,
                   Warnings& warnings);

/// Warns if the clip's last pose does not match its first, so that it cannot loop.
void note_cycle_gap(const Baker& baker, const Take& take, Warnings& warnings);

/// Notes the teleports in a baked take, and how well its loop closes.
void note_take(const TakeReport& report, const Take& take, Warnings& warnings);

}  // namespace clothbake
