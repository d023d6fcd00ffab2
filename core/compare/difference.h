#pragma once

#include "core/base/worst.h"
#include "core/compare/playback.h"

namespace clothbake {

/// In the bakes' own units.
struct Difference {
  std::vector<Worst> parts;  ///< For each part of the first bake.
  double mean = 0.0;
  float largest_coordinate = 0.0F;
};

/// Of two bakes with as many frames and points.
Difference difference_between(const Playback& a, const Playback& b);

/// How far apart each point is in that frame. Where either is no number, that is infinite.
std::vector<float> distances_at(const Playback& a, const Playback& b, std::size_t frame);

/// `other` with its points in the order of `model`, whose parts it is taken to have. They are told
/// by where they are in a few frames.
Playback in_order_of(const Playback& model, const Playback& other);

}  // namespace clothbake
