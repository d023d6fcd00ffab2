// Moves a garment that starts slightly inside the body out onto its skin.
#pragma once

#include "core/binding/wearer.h"

namespace clothbake {

/// Moves the points that are inside the wearer, and those around them by less, so that no dent is
/// left. Layers keep their order. Returns the largest move, in metres.
float ease_out_of(const WearerBody& wearer, Surface& garment);

}  // namespace clothbake
