// The undersides of a humanoid's feet, by which retargeting keeps them on the ground.
#pragma once

#include "core/retarget/rest_pose.h"

namespace clothbake {

class Soles {
 public:
  /// Takes the soles from the meshes that the feet carry, or else from the feet's bones.
  Soles(const Humanoid& humanoid, const RestPose& rest);

  /// Returns the height of the lowest point of the left (0) or right (1) foot along `up`.
  [[nodiscard]] double lowest(std::size_t side, std::span<const Matrix> pose,
                              const DVec3& up) const;

  /// Returns the height of the lowest point of both feet.
  [[nodiscard]] double lowest(std::span<const Matrix> pose, const DVec3& up) const {
    return std::min(lowest(0, pose, up), lowest(1, pose, up));
  }

 private:
  struct Point {
    Index node;
    DVec3 place;  ///< In the node's space.
  };

  static std::vector<Point> from_meshes(const Humanoid& humanoid, const RestPose& rest, Index foot);
  static std::vector<Point> from_bones(const Humanoid& humanoid, const RestPose& rest, Index foot);

  std::array<std::vector<Point>, 2> points_;
};

}  // namespace clothbake
