// What cloth collides with. Like the skin, each moves straight from one place to another in a step.
#pragma once

#include "core/geometry/nearest.h"
#include "core/geometry/solids.h"
#include "core/geometry/surface.h"

namespace clothbake {

struct Touch {
  float thickness = 0.005F;  ///< Metres that the cloth keeps away.
  float friction = 0.2F;     ///< Coulomb's coefficient.
};

template <class Solid>
struct Moving {
  Solid before;
  Solid after;
  Touch touch;
};

/// A deforming mesh.
class Shell {
 public:
  enum class Sides {
    kBoth,     ///< A thin sheet: cloth stays on the side that it is on.
    kOutside,  ///< Cloth belongs in front of its faces, and what is behind them is brought there.
  };

  Shell(const Surface& rest, Sides sides, const Touch& touch);

  /// Begins a step that ends with its points at `points`. Without `is_continued` it starts there
  /// too.
  void move_to(std::vector<Vec3> points, bool is_continued);

  /// Stays where the step ended.
  void stop() { before_ = after_; }

  /// Readies it for `meet` in this step, unless it comes nowhere near `region`. Says which.
  bool prepare(const Bounds& region);

  struct Meeting {
    Gap gap;
    Vec3 motion;  ///< Of its nearest point, over the step.
  };

  /// At the start of the step. None if it is further than `reach`, or `point` is beside its rim.
  [[nodiscard]] std::optional<Meeting> meet(const Vec3& point, float reach) const;

  [[nodiscard]] const Touch& touch() const { return touch_; }
  [[nodiscard]] const Bounds& swept() const { return swept_; }
  [[nodiscard]] float longest_motion() const { return longest_motion_; }

 private:
  std::vector<Triangle> triangles_;
  std::vector<bool> is_rim_;
  Sides sides_;
  Touch touch_;
  std::vector<Vec3> before_;
  std::vector<Vec3> after_;
  TriangleTree tree_;
  std::vector<Vec3> normals_;
  Bounds swept_;
  float longest_motion_ = 0.0F;
};

struct Obstacles {
  std::vector<Moving<Capsule>> capsules;
  std::vector<Moving<Plane>> planes;
  std::vector<Shell> shells;
};

}  // namespace clothbake
