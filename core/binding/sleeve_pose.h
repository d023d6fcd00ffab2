// Finds the pose of the arms that a garment was made on, from where its sleeves are. A coat made on
// a T-pose can thus be worn by a character that rests in an A-pose.
#pragma once

#include "core/binding/wearer.h"

namespace clothbake {

/// Returns the wearer's pose with its arms turned into the sleeves of `garment`, which is in
/// metres. Returns none if they are in them already, or if there are no sleeves.
std::optional<Pose> pose_for_sleeves(const Scene& scene, const WearerBody& wearer,
                                     const Surface& garment);

}  // namespace clothbake
