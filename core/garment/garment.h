// Defines `Garment`: everything needed to simulate one piece of cloth and to apply the result to
// its render meshes. garment_builder.h builds it, and core/sim steps it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/cloth/relaxation.h"
#include "core/garment/body_outline.h"
#include "core/garment/collider_rig.h"
#include "core/garment/rest_shaper.h"
#include "core/garment/tangent_frames.h"
#include "core/garment/wrap_deformer.h"

namespace clothbake {

/// Binds a render mesh to a garment's simulated mesh. The node is the one that the garment was made
/// from, or a coarser level of detail of it.
struct RenderBinding {
  Index node;
  /// Maps vertices to the wrap deformer's points or, if there is no wrap deformer, to the
  /// particles.
  std::vector<Binding> bindings;
  TangentFrames tangent_frames;
  std::optional<WrapDeformer> wrap_deformer;
  std::vector<Index> free_vertices;  ///< The vertices among the bindings that are not pinned.
  /// The sweeps that follow the wrap deformer, for a dense mesh over a sheet that was made for it.
  std::optional<Relaxation> relaxation;
};

/// Represents an inner garment as a collider for a garment that is worn over it. That serves while
/// the two are not stepped together, as when the inner one is switched off.
struct Underlayer {
  std::size_t garment;  ///< The inner garment's index, which is lower than the outer one's.
  MeshCollider mesh_collider;
};

/// Holds one piece of cloth, ready to be simulated in any clip.
struct Garment {
  ClothSettings settings;  ///< The cloth's settings, with the name filled in.
  Index node;
  /// The node whose motion is the character's; kNoIndex if there is none, and the world is used.
  Index root;
  Skinner skinner;  ///< Skins the particles.
  Fabric fabric;
  std::vector<Triangle> triangles;  ///< The simulated mesh's triangles, wound consistently.
  /// The limits in particle order; `fabric` has them in slot order.
  std::vector<LimitBlock> limits;
  std::vector<Index> vertices;  ///< For each particle, a vertex of the node that is at or near it.
  std::size_t main_entry;       ///< The skinning palette entry with the most weight on the garment.
  DVec3 centre;                 ///< The centre of the garment's bounds, in the mesh's own space.
  Matrix from_bind;             ///< From metres in the bind shape to the mesh's own space.
  std::vector<RenderBinding> render_bindings;
  ColliderRig collider_rig;
  std::vector<Underlayer> underlayers;
  std::shared_ptr<const BodyOutline> outline;  ///< Of the body; null unless it is to find a floor.
  RestShaper rest_shaper;
};

/// Returns whether the garment's triangles collide with each other or with the body's.
inline bool has_triangle_contact(const Garment& garment) {
  return garment.settings.collide == Collide::kBody || garment.settings.fabric.self_collision;
}

}  // namespace clothbake
