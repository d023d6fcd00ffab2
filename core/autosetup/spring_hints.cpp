#include "core/autosetup/spring_hints.h"

#include "core/skin/bind_shape.h"

namespace clothbake {

std::vector<bool> hanging_spring_bones(const Scene& scene) {
  constexpr double kLeastSlope = 0.5;  // The sine of the angle below the horizontal.
  std::vector<bool> hangs(scene.nodes.size(), false);
  if (scene.avatar.springs.empty()) return hangs;
  const std::vector<Matrix> pose = bind_pose(scene);
  for (const SpringChain& chain : scene.avatar.springs) {
    for (const Index node : chain) {
      const DVec3 path = pose[node][3] - pose[chain.front()][3];
      if (-path.y > kLeastSlope * glm::length(path)) hangs[node] = true;
    }
  }
  return hangs;
}

}  // namespace clothbake
