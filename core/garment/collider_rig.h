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
  /// How many metres from the frame's origin the cloth can be. Scenery beyond that is left out.
  float reach = kInfinity;
};

/// Holds one garment's capsules, planes, boxes and meshes, with the bones that move them.
class ColliderRig {
 public:
  /// Binds the `colliders` that apply to `cloth`, and the parts of `body` that it meets as meshes.
  /// `scene` must outlive the rig.
  ColliderRig(const Scene& scene, const ClothSettings& cloth,
              std::span<const ColliderSettings> colliders, std::span<const BodyPart> body,
              double metres_per_unit);

  [[nodiscard]] bool is_empty() const {
    return capsules_.empty() && planes_.empty() && boxes_.empty() && meshes_.empty();
  }

  /// Returns the colliders, before `place` has given them positions. A caller may append other mesh
  /// colliders to its copy, after the body's.
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }

  /// Keeps the colliders of other characters in their own poses during the pre-roll. `node` is the
  /// garment's.
  void set_wearer(const Scene& scene, Index node);

  /// Works out how each mesh collider that moves with the character lies to the cloth in the bind
  /// shape. `cloth` refers to `of_cloth`.
  void relate_to(const ContactBody& cloth, bool eases_out, RestRelations& of_cloth);

  /// Sets where `obstacles` end the step, from the pose in `transforms`. They start it at their
  /// previous positions if `is_continued`, and otherwise at the new ones.
  void place(const PoseTransforms& transforms, bool is_continued, Obstacles& obstacles) const;

 private:
  /// Holds a point that moves with a node, or is fixed in the world if `node` is kNoIndex.
  struct Mount {
    Index node = kNoIndex;
    DVec3 point{0.0};
    Matrix from_bind{1.0};  ///< From metres in the bind pose to the node's space.
    bool is_on_wearer = true;
  };
  struct Piece {
    std::vector<Index> vertices;
    std::vector<Vec3> rest;
  };
  struct BodyMesh {
    Skinner skinner;
    std::vector<Piece> pieces;  ///< The connected pieces; each becomes one `MeshCollider`.
    Index node;
    std::size_t main_entry;  ///< The palette entry with the most weight.
    bool is_bound_mirrored;
    bool is_scenery;
    bool is_on_wearer;
    /// The corners of its bounds in its own space, if it is scenery that does not deform.
    std::vector<Vec3> corners;
  };
  struct MountedCapsule {
    std::array<Mount, 2> ends;
    CapsuleSettings settings;
  };

  /// Returns the matrix that takes the mount's point from the bind pose to the solver's frame.
  static Matrix carrier(const Mount& mount, const PoseTransforms& transforms);
  void add_body_part(const Scene& scene, const BodyPart& part,
                     const ContactMaterial& contact_material);
  [[nodiscard]] Capsule placed(const MountedCapsule& capsule,
                               const PoseTransforms& transforms) const;
  /// Moves the mesh's `colliders`. Scenery that is out of reach takes no part in the step.
  static void place_mesh(const BodyMesh& mesh, const PoseTransforms& transforms, bool is_continued,
                         std::span<MeshCollider> colliders);

  bool follows_morphs_;
  std::vector<MountedCapsule> capsules_;
  std::vector<std::pair<Mount, Vec3>> boxes_;  ///< Each box's centre and size.
  std::vector<std::pair<Mount, Vec3>> planes_;
  std::vector<BodyMesh> meshes_;
  Obstacles obstacles_;
};

/// Returns `colliders` with the bones that they name looked up. Where several characters have a
/// bone of one name, it is that of the mesh at `wearer`.
std::vector<ColliderSettings> on_own_bones(const Scene& scene,
                                           std::vector<ColliderSettings> colliders, Index wearer);

}  // namespace clothbake
