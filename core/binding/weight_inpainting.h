// Gives a garment skin weights: the body's where it lies on the body, and smooth ones in between.
// The idea is from Abdrashitov and others, "Robust skin weights transfer via weight inpainting",
// 2023. Here a match is more or less firm, where theirs either holds or does not.
#pragma once

#include "core/binding/wearer.h"

namespace clothbake {

/// Returns for each of the garment's points at most four weights, which sum to 1.
std::vector<NodeWeights> inpaint_weights(const WearerBody& wearer, const Surface& garment);

}  // namespace clothbake
