// Works out a garment's rest shape for a pose, from its morph targets and the scale of its bones,
// or from its skinning.
#pragma once

#include "core/settings/bake_settings.h"
#include "core/skin/skinner.h"

namespace clothbake {

class RestShaper {
 public:
  RestShaper() = default;

  /// `particles` is the simulated mesh of `node`, and `to_bind` takes it to metres in the bind
  /// shape.
  RestShaper(const Scene& scene, Index node, const Mesh& particles, const Matrix& to_bind);

  /// Returns how far the morph targets and the bones' scales of `posture` move each particle from
  /// the bind shape, or nothing if they do not. `skinner` is the particles', and `posture` takes
  /// them to a frame in which the main bone has its size of the bind shape.
  [[nodiscard]] std::vector<Vec3> changes(const Skinner& skinner, Posture posture) const;

 private:
  struct Bone {
    std::size_t entry;  ///< In the palette.
    Index parent;       ///< The nearest bone above it in `bones_`, or kNoIndex.
    DVec3 pivot;        ///< Metres in the bind shape.
  };

  std::vector<Bone> bones_;  ///< The bones with weight on the garment, parents first.
  Matrix to_bind_{1.0};
  glm::dmat3 from_bind_{1.0};
  std::vector<Vec3> bind_points_;
};

}  // namespace clothbake
