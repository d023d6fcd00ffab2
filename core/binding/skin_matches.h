// Decides, for each point of a garment, which point of the skin it takes weights from, and how
// firmly.
#pragma once

#include "core/binding/wearer.h"

namespace clothbake {

struct SkinMatch {
  SurfacePoint place;
  /// 1 over the square of the distance, in metres, within which the garment's weights come to equal
  /// those at `place`. It is 0 where the garment does not lie on the body.
  float firmness = 0.0F;
};

/// An arm gives its weights only to a sleeve. A leg gives them firmly only to a trouser leg, and
/// loosely to a skirt, which would else split between the legs.
std::vector<SkinMatch> match_to_skin(const WearerBody& wearer, const Surface& garment);

}  // namespace clothbake
