// Verifies a written file by comparing its decoded frames with the simulated ones in a frame spool.
// Each format supplies only the decoding.
#pragma once

#include <functional>

#include "core/pack/tolerance.h"
#include "io/sinks/export_context.h"
#include "io/sinks/frame_spool.h"

namespace clothbake {

/// A callback that fills `row` with a frame as the written file has it. `frame` counts through all
/// the file's takes.
using Decode =
    std::function<void(std::size_t frame, const FrameRef& frame_ref, std::span<Vec3> row)>;

inline bool needs_verifying(const CompressionOptions& packing) {
  return packing.verifies || is_lossy(packing);
}

/// Compares every decoded frame with `simulated`, and reports the largest error in a note and in
/// `request.errors`. Throws a failed check if a position is off by more than `tolerance`, in the
/// scene's units, plus float rounding. A normal past its own tolerance gives a warning. `orders`
/// gives the vertex order of each mesh that is reordered in the rows.
void verify_frames(const ExportContext& context, FrameSpool& simulated, const Decode& decode,
                   double tolerance, Warnings& warnings,
                   std::span<const std::vector<Index>> orders = {});

/// Returns the sine of the normal tolerance, which is the form that `Tolerance` holds.
float normal_margin(const CompressionOptions& packing);

/// Formats `metres` as a value for `--tolerance`: millimetres, rounded up to three figures.
std::string as_tolerance(double metres);

}  // namespace clothbake
