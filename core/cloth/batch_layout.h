// Lays out quads and their constraints in the batches that the sweep kernels read.
#pragma once

#include <functional>

#include "core/cloth/fabric.h"

namespace clothbake {

using ConstraintsOf = std::function<QuadConstraints<float>(const Quad&)>;

/// Returns the batches of one cover, for each band. The quads' corners are slots, and those that
/// are pinned at every corner are left out.
std::vector<std::vector<Batch>> batch_cover(const Partition& partition, std::span<const Quad> cover,
                                            std::span<const float> inverse_masses,
                                            const ConstraintsOf& constraints_of);

/// Computes the constraints of the batch's quads again.
void renew_constraints(const Partition& partition, const ConstraintsOf& constraints_of,
                       Batch& batch);

/// Returns the mesh with its points in slot order. Spare slots become points that no triangle uses.
Surface in_slot_order(const Surface& sheet, const Partition& partition);

}  // namespace clothbake
