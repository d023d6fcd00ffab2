// Works out a garment file's units and up axis, and who wears it, from how well it lies on the
// body.
#pragma once

#include "core/binding/wearer.h"
#include "core/settings/garment_fit.h"

namespace clothbake {

struct GarmentPlacement {
  const WearerBody* wearer = nullptr;
  double metres_per_unit = 1.0;
  UpAxis up = UpAxis::kY;
  Matrix to_metres{1.0};  ///< From the garment's file to the wearer's space.
  /// The distance from the skin within which the nearest tenth of the garment lies, in metres.
  float gap = kInfinity;
  /// The mean distance from the skin, for a garment of unit size. Far parts count as if nearer.
  float misfit = kInfinity;
  float buried_share = 0.0F;  ///< The share of the garment that is deep inside the body.
  bool is_turned = false;     ///< Whether it is turned half round, to face as the wearer does.
};

/// Returns the best placement that `fit` allows, on any of `wearers`. `points` are the garment's,
/// and `scene_units` the character's metres per unit, which the garment may share.
GarmentPlacement find_placement(std::span<const WearerBody> wearers, std::span<const Vec3> points,
                                const GarmentFit& fit, double scene_units);

/// Returns `placement` as it measures on another wearer, or on the same in another pose.
GarmentPlacement placement_on(const WearerBody& wearer, std::span<const Vec3> points,
                              GarmentPlacement placement);

/// Returns whether the garment is near enough to the body to be worn by it.
bool is_worn(const GarmentPlacement& placement);

}  // namespace clothbake
