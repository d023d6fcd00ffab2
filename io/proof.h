// Holding a written file against the frames that were simulated.
#pragma once

#include <functional>

#include "core/pack/margin.h"
#include "io/recording.h"
#include "io/sink_request.h"

namespace clothbake {

/// Fills a row with what the file has for a frame, which is counted through all its takes.
using Decode = std::function<void(std::size_t frame, const Cue& cue, std::span<Vec3> row)>;

inline bool needs_proof(const Packing& packing) { return packing.verifies || is_lossy(packing); }

/// Notes the largest error. A position that is further off than `tolerance`, in the scene's units,
/// and than floats explain, is a failed check; a normal past its own tolerance is a warning.
/// `orders` gives, for each mesh whose vertices the rows have in another order, that order.
void prove(const SinkRequest& request, Recording& simulated, const Decode& decode, double tolerance,
           Warnings& warnings, std::span<const std::vector<Index>> orders = {});

/// The request's tolerance for normals, as a margin has it.
float normal_margin(const Packing& packing);

/// Metres, as `--tolerance` takes them: in millimetres, rounded up to three figures.
std::string as_tolerance(double metres);

}  // namespace clothbake
