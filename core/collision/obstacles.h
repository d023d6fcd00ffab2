// Defines the colliders that the solver is given: capsules, planes and deforming meshes. Each moves
// linearly from one position to the next during a step.
#pragma once

#include <memory>

#include "core/collision/contact_scene.h"
#include "core/geometry/nearest.h"
#include "core/geometry/solids.h"
#include "core/geometry/surface.h"

namespace clothbake {

/// Holds a capsule or plane collider at the start and at the end of a step.
template <class Solid>
struct Moving {
  Solid before;
  Solid after;
  ContactMaterial contact_material;
};

/// Begins a step that ends at `solid`. It starts where the last one ended if `is_continued`, and
/// otherwise at `solid` too.
template <class Solid>
void move_to(const Solid& solid, bool is_continued, Moving<Solid>& moving) {
  moving.before = is_continued ? moving.after : solid;
  moving.after = solid;
}

/// Represents a deforming triangle mesh as a collider. Cloth meets its triangles in a
/// `ContactScene`; its own BVH answers nearest-point queries.
class MeshCollider {
 public:
  enum class Sides {
    kBoth,     ///< Two-sided: cloth stays on whichever side it is on.
    kOutside,  ///< One-sided: cloth behind the faces is pushed to their front.
    kConvex,   ///< A small, convex solid, which cloth is also pushed out of from deep inside.
  };

  MeshCollider(const Surface& rest, Sides sides, const ContactMaterial& contact_material);

  /// Begins a step that ends with the mesh at `points`. The step starts where the last one ended if
  /// `is_continued`, and otherwise at `points` too. With no points, it takes no part in the step.
  void move_to(std::vector<Vec3> points, bool is_continued);

  /// Sets `ContactBody::facing` for the step.
  void set_facing(float facing) { facing_ = facing; }

  /// Holds the mesh still at the position where the step ended.
  void stop() { before_ = after_; }

  /// Refits the BVH and the normals for `meet` in this step, and returns true. Returns false, and
  /// skips that work, if the mesh does not come near `region`.
  bool prepare(const Bounds& region);

  /// Describes the point of the mesh that is nearest to a query point.
  struct Meeting {
    Gap gap;
    Vec3 motion;  ///< The nearest point's motion over the step.
  };

  /// Returns the gap from `point` to the mesh at the start of the step. Returns nothing if the mesh
  /// is further than `reach`, or if it is one-sided and `point` is behind it but off its open
  /// border.
  [[nodiscard]] std::optional<Meeting> meet(const Vec3& point, float reach) const;

  [[nodiscard]] const ContactMaterial& contact_material() const { return contact_material_; }
  /// Returns the bounds of the mesh's path through the step.
  [[nodiscard]] const Bounds& swept() const { return swept_; }
  /// Returns the most metres that a vertex moves in the step. `prepare` must have returned true.
  [[nodiscard]] float longest_motion() const { return longest_motion_; }

  [[nodiscard]] Sides sides() const { return sides_; }
  [[nodiscard]] std::span<const Vec3> before() const { return before_; }
  [[nodiscard]] std::span<const Vec3> after() const { return after_; }
  [[nodiscard]] RestRelations& relations() { return relations_; }

  /// Returns it as a body of a scene, for the cloth that is the body at index `wearer`.
  [[nodiscard]] ContactBody contact_body(Index wearer) const {
    return {mesh_.get(), &relations_, contact_material_, {}, 0, false, wearer, facing_};
  }

 private:
  std::shared_ptr<const ContactMesh> mesh_;
  RestRelations relations_;
  std::vector<bool> is_rim_;
  Sides sides_;
  float facing_ = 1.0F;
  ContactMaterial contact_material_;
  std::vector<Vec3> before_;
  std::vector<Vec3> after_;
  TriangleTree tree_;
  std::vector<Vec3> normals_;
  Bounds swept_;
  float longest_motion_ = 0.0F;
};

/// Holds all the colliders of one cloth, in the solver's frame.
struct Obstacles {
  std::vector<Moving<Capsule>> capsules;
  std::vector<Moving<Plane>> planes;
  std::vector<MeshCollider> mesh_colliders;
};

/// Makes the capsules and meshes that would move further than `furthest` metres in the step be at
/// their ends throughout it.
void skip_jumps(float furthest, Obstacles& obstacles);

}  // namespace clothbake
