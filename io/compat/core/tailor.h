// The automatic set-up as 0.2.0 declared it.
#pragma once

#include "core/autosetup/auto_setup.h"
#include "core/settings/collider_settings.h"

namespace clothbake {

/// Returns capsule colliders fitted to the body: the character without the suggested garments.
std::vector<ColliderSettings> fit_body(const Scene& scene,
                                       std::span<const SuggestedSettings> suggestions,
                                       double metres_per_unit);

/// Returns what `suggest_settings` does for the scene's loose parts.
std::vector<SuggestedSettings> fit_garments(const Scene& scene, const std::string& name,
                                            double metres_per_unit, Warnings& warnings);

}  // namespace clothbake
