// Holds the simulation's result for one frame: enough for `FrameBuilder` to make the frame's meshes
// later, on another thread.
#pragma once

#include <vector>

#include "core/geometry/solids.h"
#include "core/scene/pose.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// Holds one garment's particles in the solver's frame: metres from an origin that travels with the
/// garment. All its lists are empty while the cloth is off.
struct ClothState {
  Matrix from_world{1.0};  ///< From world space, in the file's units, to the solver's frame.
  Shape skin;              ///< The particles' skinned positions and normals.
  /// Each particle's offset from its skinned position.
  std::vector<Vec3> offsets;
  /// Each particle's depth in colliders; empty unless the bake is measured and the cloth collides.
  std::vector<float> penetrations;
  float scale = 1.0F;  ///< The metres in the world for each of the solver's.
  /// The rest shape; empty unless the bake is measured and that has left the bind shape.
  std::vector<Vec3> rest;
  bool is_reshaped = false;  ///< Whether the rest shape is other than the bind shape.
  float weight = 1.0F;       ///< How far the cloth has faded in, from 0 to 1.
};

struct Snapshot {
  double time = 0.0;  ///< Seconds into the clip.
  Pose pose;
  std::vector<ClothState> cloths;  ///< For each garment.
  /// The capsule colliders in world space; empty unless `draws_colliders` is set.
  std::vector<Capsule> capsules;
};

/// Returns each point plus its offset.
inline std::vector<Vec3> added(std::span<const Vec3> points, std::span<const Vec3> offsets) {
  std::vector<Vec3> sums(points.size());
  std::ranges::transform(points, offsets, sums.begin(), std::plus());
  return sums;
}

}  // namespace clothbake
