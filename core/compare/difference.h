// Measures the distances between the corresponding points of two bakes, for the `diff` command.
#pragma once

#include "core/base/worst.h"
#include "core/compare/playback.h"

namespace clothbake {

/// A summary of the distances between two bakes, in the bakes' own units.
struct Difference {
  std::vector<Worst> parts;         ///< The largest distance in each part of the first bake.
  double mean = 0.0;                ///< The mean distance over all points and frames.
  float largest_coordinate = 0.0F;  ///< The largest absolute coordinate in the first bake.
};

/// Compares two bakes, which must have the same numbers of frames and points.
Difference difference_between(const Playback& a, const Playback& b);

/// Returns the distance between the two bakes at each point of `frame`. It is infinite where either
/// point is NaN.
std::vector<float> distances_at(const Playback& a, const Playback& b, std::size_t frame);

/// Returns `other` with its points reordered to match `model`, whose parts it is assumed to have.
/// Points are matched by their positions in a few sample frames.
Playback in_order_of(const Playback& model, const Playback& other);

}  // namespace clothbake
