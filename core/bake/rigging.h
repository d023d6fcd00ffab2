#pragma once

#include <memory>

#include "core/bake/settings.h"
#include "core/maps/maps.h"

namespace clothbake {

/// The context's scene with the methods, profiles and rest weights of `skins`; null if there are
/// none. A later table's keys win over an earlier one's. Nodes keep their numbers.
std::unique_ptr<const Scene> apply_skin_settings(const MapContext& context,
                                                 std::span<const SkinSettings> skins);

}  // namespace clothbake
