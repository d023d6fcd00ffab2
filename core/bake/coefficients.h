#pragma once

#include <vector>

#include "core/bake/settings.h"
#include "core/maps/maps.h"

namespace clothbake {

/// Each coefficient's value at every vertex of the canvas. A value outside the coefficient's
/// range, in a chosen primitive, is a usage error.
ForCoefficients<WeightMap> compute_coefficients(const ClothSettings& cloth, const Canvas& canvas,
                                                Maps& maps);

/// For each point of the canvas, the strictest limits of the cloth's vertices there. A point that
/// the cloth shares with other geometry is pinned, lest the mesh tear.
std::vector<Limits> point_limits(const Canvas& canvas, const ForCoefficients<WeightMap>& values);

}  // namespace clothbake
