// Chooses the pins of the automatic set-up, from what is worn, what is covered, and where each
// piece is fastened.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/autosetup/body_landmarks.h"
#include "core/geometry/nearest.h"

namespace clothbake {

struct HeldPoints {
  std::vector<bool> is_held;  ///< For each point of the character. The trims count as held.
  std::map<Index, SurfacePoint> trims;  ///< For each point of a trim, the place that carries it.
};

/// Without a `body`, each piece is held only where it is fastened. `axis` and `hangs_from_props`
/// are as for `fastened_points`.
HeldPoints find_held_points(const CharacterSurface& character,
                            const std::optional<BodyLandmarks>& body, const Vec3& axis,
                            bool hangs_from_props);

}  // namespace clothbake
