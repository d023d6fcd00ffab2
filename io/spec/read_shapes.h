// Reads the map sources that are defined by positions in the bind shape: box, sphere and gradient.
#pragma once

#include "core/maps/map_spec.h"
#include "io/spec/values.h"

namespace clothbake {

/// The valid range of a length, in metres.
constexpr Range kLength{0, 1e6};

ShapeSource read_box(const Setting& table);
ShapeSource read_sphere(const Setting& table);
GradientSource read_gradient(const Setting& table);

/// Reads a direction and returns it normalised. A zero vector is a usage error.
Vec3 read_direction(const Setting& setting);

/// Reads the table of `piece` or, if `is_uv_island`, of `uv_island`.
PieceSource read_piece(const Setting& table, bool is_uv_island);

}  // namespace clothbake
