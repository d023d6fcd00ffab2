// What the simulation hands on for one frame: enough to make its meshes later, on another thread.
#pragma once

#include <vector>

#include "core/geometry/solids.h"
#include "core/scene/pose.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// One garment's particles, in metres from an origin that travels with it.
struct ClothState {
  Matrix from_world{1.0};  ///< From the file's units.
  Shape skin;              ///< Empty if the cloth is off, as are the other lists.
  std::vector<Vec3> offsets;
  std::vector<float> penetrations;  ///< Into colliders; only if the bake is measured.
};

struct Snapshot {
  double time = 0.0;  ///< Seconds into the clip.
  Pose pose;
  std::vector<ClothState> cloths;  ///< For each garment.
  std::vector<Capsule> capsules;   ///< In the world, if they are to be drawn.
};

inline std::vector<Vec3> added(std::span<const Vec3> points, std::span<const Vec3> offsets) {
  std::vector<Vec3> sums(points.size());
  std::ranges::transform(points, offsets, sums.begin(), std::plus());
  return sums;
}

}  // namespace clothbake
