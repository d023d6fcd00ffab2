// Game characters often have no skin under their clothes. This gives a garment something to bind to
// there: a thin tube around each bare stretch of the spine and the limbs.
#pragma once

#include "core/binding/wearer.h"

namespace clothbake {

/// Adds the tubes to the wearer's surface, and returns whether there are any. It leaves the tree
/// and the normals to the caller.
bool add_missing_skin(WearerBody& wearer);

}  // namespace clothbake
