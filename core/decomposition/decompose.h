// Smooth skinning decomposition with rigid bones, after Le and Deng (2012). Bones are added a few
// at a time where the error is largest, while their transforms and the weights are solved in turn.
#pragma once

#include "core/decomposition/examples.h"

namespace clothbake {

/// Returns weights on the given bones and on at most `new_bones` more, each of which has some
/// weight. There must be at least one point and one frame.
Decomposition decompose_skinning(const RestPoints& rest, std::vector<ExampleFrame> frames,
                                 std::size_t new_bones);

}  // namespace clothbake
