// A character's skin as a garment is bound to it: one surface in the pose that the garment was made
// on, with its skin weights, and without what hangs loose on it.
#pragma once

#include <memory>

#include "core/autosetup/body_landmarks.h"
#include "core/geometry/nearest.h"
#include "core/retarget/human_bones.h"
#include "core/scene/pose.h"

namespace clothbake {

/// One vertex's skin weights, where `Influence::joint` is a node of the scene.
using NodeWeights = std::vector<Influence>;

/// The place on a limb's axis that lies under a point of its skin.
struct LimbPlace {
  Vec3 centre{0};
  /// For an arm, its direction. For a leg, the way from `centre` to the axis of the other leg.
  Vec3 way{0};
};

/// Lengths are metres.
struct WearerBody {
  Pose pose;  ///< In the scene's units.
  Surface surface;
  std::unique_ptr<TriangleTree> tree;
  std::vector<Vec3> normals;  ///< They point outwards.
  /// For each point, whether the skin ends there or is only a stand-in, so that what lies behind it
  /// need not be inside the body.
  std::vector<bool> is_open;
  std::vector<NodeWeights> weights;
  std::vector<BodyRegion> region_at;  ///< All of it is trunk on a character with no legs.
  std::vector<LimbPlace> limb_at;
  std::vector<Index> bones;  ///< The nodes that have weight, in order.
  float height = 0.0F;
  HumanBones human;                    ///< Empty if the character is no humanoid.
  std::map<std::string, Vec3> joints;  ///< The places of the bones in `human`.
};

/// Returns the pose in which the scene was bound, with its stored morph weights.
Pose pose_of_binding(const Scene& scene);

/// Returns each of the scene's characters in `pose`. Where any has a skin, meshes that no bone
/// carries are left out.
std::vector<WearerBody> find_wearers(const Scene& scene, const Pose& pose, double metres_per_unit);

/// Returns the point of the skin that is nearest to `place`, or none if that is past `reach`.
inline std::optional<SurfacePoint> nearest_skin(const WearerBody& wearer, const Vec3& place,
                                                float reach) {
  return nearest_within(*wearer.tree, wearer.surface.points, place, reach);
}

/// Returns how deep `place` is inside the body, or 0. `nearest` is the skin's point nearest to it.
float depth_in_body(const WearerBody& wearer, const SurfacePoint& nearest, const Vec3& place);

}  // namespace clothbake
