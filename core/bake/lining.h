// The sheet that is simulated, where that is not the one that is drawn.
#pragma once

#include <optional>

#include "core/bake/settings.h"
#include "core/bake/sheet.h"

namespace clothbake {

/// The longest edge that a `resolution` allows. Halved edges then come out at about that length.
inline float longest_edge_at(float resolution) { return 1.5F * resolution; }

/// Refuses a `resolution` that would cut `surface` into too many particles.
void check_resolution(const Surface& surface, float resolution);

/// The outer layer of `drawn`, at the cloth's resolution or replaced by its proxy; none if `drawn`
/// will do as it is. It calls `take_outer_layer`.
std::optional<Sheet> make_lining(const Canvas& canvas, const ClothSettings& cloth, Sheet& drawn);

/// The outer layer of `drawn`; none if that is all of it. The other points get its normals, so that
/// their limits do not hold it back.
std::optional<Sheet> take_outer_layer(Sheet& drawn, const Vec3& axis);

}  // namespace clothbake
