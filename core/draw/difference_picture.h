// Draws a heat map of where two bakes differ, for the `diff` command.
#pragma once

#include "core/compare/playback.h"
#include "core/draw/picture.h"

namespace clothbake {

/// Draws one frame of a bake from four sides, coloured by `values`, which has one entry for each
/// point. Parts without triangles are drawn as dots.
Picture draw_difference(const Playback& playback, std::size_t frame, std::span<const float> values,
                        const std::string& title);

}  // namespace clothbake
