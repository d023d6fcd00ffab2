#pragma once

#include "core/bake/sheet.h"
#include "core/cloth/fabric.h"
#include "core/geometry/nearest.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// The simulated sheet at one moment, on the skin or in the cloth.
struct Drape {
  std::span<const Vec3> points;
  std::vector<Vec3> normals;  ///< From its faces.
};

/// How the points of a drawn sheet ride on another that is simulated. Each keeps its place on a
/// triangle and its height over it, and curves between the particles as their normals do.
class Ride {
 public:
  /// `triangles` are those of `lining`, wound alike. `scene` must outlive the ride.
  Ride(const Scene& scene, Index node, const Sheet& drawn, const Sheet& lining,
       std::span<const Triangle> triangles);

  /// Of the drawn sheet's points.
  [[nodiscard]] const Skinner& skinner() const { return skinner_; }
  [[nodiscard]] const std::vector<SurfacePoint>& seats() const { return seats_; }

  /// Each point's offset from `skin`, where the lining goes from `before` to `after`. Its own
  /// limits hold for it.
  [[nodiscard]] std::vector<Vec3> offsets(const Shape& skin, const Drape& before,
                                          const Drape& after) const;

 private:
  Skinner skinner_;
  std::vector<SurfacePoint> seats_;
  std::vector<bool> is_pinned_;
  std::vector<LimitBlock> limits_;
};

}  // namespace clothbake
