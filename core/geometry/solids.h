// The simple solids that stand in for a body.
#pragma once

#include <algorithm>

#include "core/base/vectors.h"

namespace clothbake {

/// The hull of two balls.
struct Capsule {
  Vec3 from{0};
  Vec3 to{0};
  float from_radius = 0.0F;
  float to_radius = 0.0F;
};

/// All that lies behind a plane.
struct Plane {
  Vec3 point{0};
  Vec3 normal{0, 1, 0};  ///< At unit length.
};

/// How a point stands to a solid.
struct Gap {
  float distance = 0.0F;  ///< Negative inside.
  Vec3 normal{0, 1, 0};   ///< The shortest way out.
  float along = 0.0F;     ///< For a capsule: where its nearest ball is, from 0 to 1.
};

inline Capsule mix(const Capsule& a, const Capsule& b, float share) {
  return {a.from + (b.from - a.from) * share, a.to + (b.to - a.to) * share,
          a.from_radius + (b.from_radius - a.from_radius) * share,
          a.to_radius + (b.to_radius - a.to_radius) * share};
}

/// A capsule, ready for many points.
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
    // On a cone, the nearest ball is not the one beside the point, but one towards the wide end.
    const float along = std::clamp(foot + lean * glm::length(arm - run * foot), 0.0F, 1.0F);
    const Vec3 outward = arm - run * along;
    const float length = glm::length(outward);
    return {length - (radius + growth * along),
            length > 1e-9F ? outward * (1 / length) : Vec3(0, 1, 0), along};
  }

  Vec3 from;
  float radius;
  float growth;
  Vec3 run;
  float per_squared = 0.0F;
  float lean = 0.0F;
};

}  // namespace clothbake
