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
class CapsuleField {
 public:
  explicit CapsuleField(const Capsule& capsule)
      : from_(capsule.from),
        radius_(capsule.from_radius),
        growth_(capsule.to_radius - capsule.from_radius),
        run_(capsule.to - capsule.from) {
    const float squared = std::max(squared_length(run_), 1e-12F);
    per_squared_ = 1 / squared;
    lean_ = growth_ / std::sqrt(squared * std::max(squared - growth_ * growth_, 1e-4F * squared));
  }

  [[nodiscard]] Gap gap(const Vec3& point) const {
    const Vec3 arm = point - from_;
    const float foot = glm::dot(arm, run_) * per_squared_;
    // On a cone, the nearest ball is not the one beside the point, but one towards the wide end.
    const float along = std::clamp(foot + lean_ * glm::length(arm - run_ * foot), 0.0F, 1.0F);
    const Vec3 outward = arm - run_ * along;
    const float length = glm::length(outward);
    return {length - (radius_ + growth_ * along),
            length > 1e-9F ? outward * (1 / length) : Vec3(0, 1, 0), along};
  }

 private:
  Vec3 from_;
  float radius_;
  float growth_;
  Vec3 run_;
  float per_squared_ = 0.0F;
  float lean_ = 0.0F;
};

}  // namespace clothbake
