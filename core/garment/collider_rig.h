// Attaches one garment's colliders to the skeleton, and moves them into the solver's frame for each
// pose.
#pragma once

#include "core/garment/body_colliders.h"
#include "core/settings/bake_settings.h"
#include "core/skin/skinner.h"

namespace clothbake {

/// Holds the transforms that take colliders from the bind pose, in metres, into a solver's frame at
/// one moment.
struct PoseTransforms {
  const Pose& pose;
  Matrix from_world;  ///< From world space, in the file's units, to the solver's frame.
  /// From the bind pose to the solver's frame, following only the garment's main bone.
  Matrix rigidly;
  /// Blends from `rigidly` (0, at the start of the pre-roll) to the full pose (1).
  double arrived;
};

/// Holds one garment's capsules, planes and body meshes, with the bones that move them.
class ColliderRig {
 public:
  /// Binds the `colliders` that apply to `cloth`, and `body` too if the cloth has `Collide::kBody`.
  /// `scene` must outlive the rig.
  ColliderRig(const Scene& scene, const ClothSettings& cloth,
              std::span<const ColliderSettings> colliders, std::span<const BodyPart> body,
              double metres_per_unit);

  [[nodiscard]] bool is_empty() const {
    return capsules_.empty() && planes_.empty() && meshes_.empty();
  }

  /// Returns the colliders, before `place` has given them positions. A caller may append other mesh
  /// colliders to its copy, after the body's.
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }

  /// Sets where `obstacles` end the step, from the pose in `transforms`. They start it at their
  /// previous positions if `is_continued`, and otherwise at the new ones.
  void place(const PoseTransforms& transforms, bool is_continued, Obstacles& obstacles) const;

 private:
  /// Holds a point that moves with a node, or is fixed in the world if `node` is kNoIndex.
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
    std::vector<Piece> pieces;  ///< The connected pieces; each becomes one `MeshCollider`.
  };

  /// Returns the matrix that takes the mount's point from the bind pose to the solver's frame.
  static Matrix carrier(const Mount& mount, const PoseTransforms& transforms);
  void add_body_part(const Scene& scene, const BodyPart& part,
                     const ContactMaterial& contact_material);

  std::vector<std::pair<std::array<Mount, 2>, std::array<float, 2>>> capsules_;
  std::vector<std::pair<Mount, Vec3>> planes_;
  std::vector<BodyMesh> meshes_;
  Obstacles obstacles_;
};

}  // namespace clothbake
