#pragma once

#include "core/bake/settings.h"
#include "io/spec/values.h"

namespace clothbake {

constexpr Range kThickness{0, 10};
constexpr Range kFriction{0, 10};

ColliderSettings read_collider(const Setting& table);
Wind read_wind(const Setting& table);

}  // namespace clothbake
