// The map sources that are given by places in the bind shape.
#pragma once

#include "core/maps/map_spec.h"
#include "io/spec/values.h"

namespace clothbake {

constexpr Range kLength{0, 1e6};

ShapeSource read_box(const Setting& table);
ShapeSource read_sphere(const Setting& table);
GradientSource read_gradient(const Setting& table);

/// A vector that is not zero.
Vec3 read_direction(const Setting& setting);

}  // namespace clothbake
