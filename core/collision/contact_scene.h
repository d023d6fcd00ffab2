// Holds the cloths and colliders that may touch during one step, with all their points in one list
// and one frame of reference.
#pragma once

#include "core/collision/contact_material.h"
#include "core/collision/contact_mesh.h"
#include "core/collision/proximity.h"
#include "core/collision/rest_relations.h"
#include "core/collision/swept_box.h"
#include "core/collision/tangle_history.h"
#include "core/geometry/solids.h"

namespace clothbake {

/// Fewer patches than this are not worth a thread.
constexpr std::size_t kContactPatchesPerThread = 48;

/// Describes one mesh of a scene. All that it refers to must outlive the scene.
struct ContactBody {
  const ContactMesh* mesh = nullptr;
  const RestRelations* relations = nullptr;
  ContactMaterial material;
  /// For each point of a cloth, in 1/kg; 0 if it is pinned. A collider has none.
  std::span<const float> inverse_masses;
  /// The most metres that a cloth keeps from itself, so that it can still fold. It is 0 without
  /// self-collision.
  float fold_gap = 0.0F;
  bool meets_others = false;  ///< Whether a cloth collides with all other cloths.
  Index wearer = kNoIndex;    ///< For a collider, the body of the one cloth that meets it.

  /// It is -1 while the mesh is mirrored, so that its triangles face backwards, and 0 while a
  /// collider has no front.
  float facing = 1.0F;
  const TangleHistory* history = nullptr;  ///< A cloth's; null if it has none yet.

  // The scene sets these.
  Index first_point = 0;
  Index first_patch = 0;
  SweptBox reach;  ///< For a cloth, the box within which a collider may meet it in the step.
  /// The patches' BVH. Node 1 is the root, and the children of node n are 2n and 2n + 1.
  std::vector<SweptBox> boxes;
};

inline bool is_collider(const ContactBody& body) { return body.wearer != kNoIndex; }

/// Holds a patch's place in the scene, and how it lies at present.
struct PatchState {
  Index body = 0;
  const Patch* patch = nullptr;  ///< Null for a collider's patch that is out of the cloth's reach.
  SweptBox box;
  Vec3 axis{0};         ///< The mean of its faces' normals, if its cloth meets itself.
  float spread = 0.0F;  ///< The largest distance of a face's unit normal from `axis`.
  /// How many of its points have strayed, so that their contacts must be looked for again.
  std::size_t strays = 0;
};

/// Holds a plane that the cloth at index `wearer` collides with. The cloth's solver handles that
/// collision. The plane is here so that contact between triangles cannot push the cloth through it.
struct ContactPlane {
  Index wearer;
  Plane start;
  Plane end;
};

struct ContactScene {
  std::vector<ContactBody> bodies;
  std::vector<PatchState> patches;
  std::vector<ContactPlane> planes;

  // Each of these has an entry for each point.
  std::vector<Vec3> rest;
  std::vector<float> inverse_masses;
  std::vector<float> ages;   ///< See `TangleHistory`.
  std::vector<Vec3> before;  ///< Where contact left it last. This says which side it is on.
  std::vector<Vec3> now;
  std::vector<Vec3> end;          ///< Where it is expected at the end of the step.
  std::vector<SweptPoint> paths;  ///< From `before` to `end`, as of the last refit.
  /// The unit normal at the start of the step; 0 on a collider where that is not one-sided.
  std::vector<Vec3> normals;
  /// Whether a cloth's point has left its expected path. At first, all count as having done so.
  std::vector<std::uint8_t> has_strayed;

  std::vector<Index> collider_points;  ///< The colliders' points that are within the cloth's reach.
};

/// Returns whether the cloth at index `cloth` collides with the body at `other`, or with itself.
inline bool may_collide(const ContactScene& scene, Index cloth, Index other) {
  const ContactBody& a = scene.bodies[cloth];
  const ContactBody& b = scene.bodies[other];
  if (is_collider(b)) return b.wearer == cloth;
  return cloth == other ? a.fold_gap > 0 : a.meets_others || b.meets_others;
}

/// Adds a body whose points start the step at `start`. They are expected to end it at `end` or,
/// if that is empty, to stay. Add a cloth before its colliders.
void add_body(ContactBody body, std::span<const Vec3> start, std::span<const Vec3> end,
              ContactScene& scene);

/// Fits the boxes to the paths from `before` to `end`, and counts each patch's strays.
void refit_boxes(ContactScene& scene);

/// Does the same once `share` (0 to 1) of the time that the boxes span has passed. The colliders
/// keep to their paths, so their boxes need only be shortened.
void advance_boxes(float share, ContactScene& scene);

/// Makes room for bodies with this many points in all.
void reserve_points(std::size_t count, ContactScene& scene);

}  // namespace clothbake
