// What one garment collides with, and how that follows a pose.
#pragma once

#include "core/bake/body.h"
#include "core/bake/settings.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// What takes things from the bind pose, in metres, into a solver's frame at one moment.
struct Staging {
  const Pose& pose;
  Matrix from_world;  ///< From the file's units.
  Matrix rigidly;     ///< Along with the garment's main bone.
  double arrived;     ///< 0 to move rigidly, as a pre-roll begins; 1 to be in the pose.
};

class Harness {
 public:
  /// The colliders that are for `cloth`, and the body if it asks for that. `scene` must outlive it.
  Harness(const Scene& scene, const ClothSettings& cloth,
          std::span<const ColliderSettings> colliders, std::span<const BodyPart> body,
          double metres_per_unit);

  [[nodiscard]] bool is_empty() const {
    return capsules_.empty() && planes_.empty() && meshes_.empty();
  }

  /// As yet nowhere. Other shells may be added after the body's.
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }

  /// Has `obstacles` move to the staging's pose, from where they were if `is_continued`.
  void place(const Staging& staging, bool is_continued, Obstacles& obstacles) const;

 private:
  struct Mount {
    Index node = kNoIndex;
    DVec3 point{0.0};
    Matrix from_bind{1.0};  ///< From metres in the bind pose to the node's space.
  };
  struct Piece {
    std::vector<Index> vertices;
    std::vector<Vec3> rest;
  };
  struct BodyMesh {
    Skinner skinner;
    std::vector<Piece> pieces;  ///< Each is a shell.
  };

  static Matrix carrier(const Mount& mount, const Staging& staging);
  void add_body_part(const Scene& scene, const BodyPart& part, const Touch& touch);

  std::vector<std::pair<std::array<Mount, 2>, std::array<float, 2>>> capsules_;
  std::vector<std::pair<Mount, Vec3>> planes_;
  std::vector<BodyMesh> meshes_;
  Obstacles obstacles_;
};

}  // namespace clothbake
