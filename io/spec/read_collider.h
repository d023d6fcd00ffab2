// Reads a spec's [[collider]] and [wind] tables into typed settings.
#pragma once

#include "core/settings/bake_settings.h"
#include "io/spec/values.h"

namespace clothbake {

/// The valid contact thickness of a cloth or a collider, in metres.
constexpr Range kThickness{0, 10};
constexpr Range kFriction{0, 10};

/// Reads one `[[collider]]` table, which must have exactly one capsule, sphere or plane.
ColliderSettings read_collider(const Setting& table);
Wind read_wind(const Setting& table);

}  // namespace clothbake
