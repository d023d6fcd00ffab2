// The analytic collider shapes, capsule and plane, and a capsule's signed distance field.
#pragma once

#include <algorithm>

#include "core/base/vectors.h"

namespace clothbake {

/// A tapered capsule: the convex hull of two spheres.
struct Capsule {
  Vec3 from{0};
  Vec3 to{0};
  float from_radius = 0.0F;
  float to_radius = 0.0F;
};

/// The half-space behind a plane.
struct Plane {
  Vec3 point{0};
  Vec3 normal{0, 1, 0};  ///< A unit vector that points out of the solid.
};

/// The signed distance from a point to a solid.
struct Gap {
  float distance = 0.0F;  ///< Negative inside.
  Vec3 normal{0, 1, 0};   ///< The unit direction of the shortest way out.
  float along = 0.0F;     ///< On a capsule, the nearest sphere's place: 0 at `from`, 1 at `to`.
};

/// Interpolates linearly from `a` (`share` = 0) to `b` (`share` = 1).
inline Capsule mix(const Capsule& a, const Capsule& b, float share) {
  return {a.from + (b.from - a.from) * share, a.to + (b.to - a.to) * share,
          a.from_radius + (b.from_radius - a.from_radius) * share,
          a.to_radius + (b.to_radius - a.to_radius) * share};
}

/// A capsule's signed distance field, with constants precomputed for querying many points.
struct CapsuleField {
  explicit CapsuleField(const Capsule& capsule)
      : from(capsule.from),
        radius(capsule.from_radius),
        growth(capsule.to_radius - capsule.from_radius),
        run(capsule.to - capsule.from) {
    const float squared = std::max(squared_length(run), 1e-12F);
    per_squared = 1 / squared;
    lean = growth / std::sqrt(squared * std::max(squared - growth * growth, 1e-4F * squared));
  }

  [[nodiscard]] Gap gap(const Vec3& point) const {
    const Vec3 arm = point - from;
    const float foot = glm::dot(arm, run) * per_squared;
    // On a cone, the nearest sphere is not level with the point, but towards the wide end.
    const float along = std::clamp(foot + lean * glm::length(arm - run * foot), 0.0F, 1.0F);
    const Vec3 outward = arm - run * along;
    const float length = glm::length(outward);
    return {length - (radius + growth * along),
            length > 1e-9F ? outward * (1 / length) : Vec3(0, 1, 0), along};
  }

  Vec3 from;
  float radius;              ///< The radius at `from`.
  float growth;              ///< The change in radius from `from` to the other end.
  Vec3 run;                  ///< The vector from `from` to the other end.
  float per_squared = 0.0F;  ///< 1 over the squared length of `run`.
  float lean = 0.0F;         ///< The shift of `Gap::along` for each unit of distance from the axis.
};

}  // namespace clothbake
