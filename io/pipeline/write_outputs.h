// The frame loop of a bake: simulates each take once, and streams its frames to the outputs' sinks.
// Each sink verifies its own file if that is lossy.
#pragma once

#include "core/analysis/cloth_metrics.h"
#include "core/analysis/look_metrics.h"
#include "io/pipeline/clip_settings.h"
#include "io/pipeline/commit_outputs.h"
#include "io/pipeline/load_job.h"
#include "io/pipeline/output_plan.h"

namespace clothbake {

struct WrittenOutputs {
  std::vector<FileSet> files;  ///< For each output; closed, but not yet committed.
  /// For each take and each garment. The inner lists are empty unless the bake is measured.
  std::vector<std::vector<ClothMetrics>> metrics;
  /// For each take and each garment, if the bake is measured or was set up automatically.
  std::vector<std::vector<std::optional<LookMetrics>>> looks;
  PackingErrors errors;
  BoneFits bone_fits;
};

/// Bakes each take into every output that holds it, and into `extra_sink` unless that is null.
WrittenOutputs write_outputs(const TakePlan& plan, const Job& job, std::span<const Output> outputs,
                             FrameSink* extra_sink, Diagnostics& diagnostics);

/// Bakes `take` again, and draws one frame of it to `path`, close up and beside plain skinning.
FileSet draw_frame_of(const Baker& baker, const Job& job, const Take& take, std::size_t frame,
                      const Path& path, Warnings& warnings);

/// Returns the mesh nodes that show any of the baker's garments.
std::vector<Index> nodes_with_cloth(const Baker& baker);

}  // namespace clothbake
