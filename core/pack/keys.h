#pragma once

#include "core/pack/margin.h"
#include "core/pack/reel.h"

namespace clothbake {

/// The frames to keep so that linear interpolation restores the others within `margin`. Each take
/// keeps its first and its last.
std::vector<Index> choose_keys(const Reel& reel, const Margin& margin);

}  // namespace clothbake
