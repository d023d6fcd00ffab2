#pragma once

#include "core/bake/ride_kernel.h"
#include "core/bake/sheet.h"
#include "core/cloth/fabric.h"
#include "core/geometry/nearest.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// For the sheet of `triangles`, whose particles go from `before` to `after`.
std::vector<Knot> knots_of(std::span<const Vec3> before, std::span<const Vec3> after,
                           std::span<const Triangle> triangles);

/// How the points of a drawn sheet ride on another that is simulated. Each keeps its place on a
/// triangle and its height over it, and curves between the particles as their normals do.
class Ride {
 public:
  /// `seats` are the drawn sheet's points' places on the other. `scene` must outlive the ride.
  Ride(const Scene& scene, Index node, const Sheet& drawn, std::span<const SurfacePoint> seats);

  /// Of the drawn sheet's points.
  [[nodiscard]] const Skinner& skinner() const { return skinner_; }

  /// Gives each point's offset from `skin`. Its own limits hold for it.
  void find_offsets(const Shape& skin, std::span<const Knot> knots,
                    std::vector<Vec3>& offsets) const;

 private:
  Skinner skinner_;
  std::vector<SeatBlock> seats_;
  std::vector<LimitBlock> limits_;
};

}  // namespace clothbake
