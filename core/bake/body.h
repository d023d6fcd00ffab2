// The character without its garments, as cloth collides with it.
#pragma once

#include <map>

#include "core/bake/colliders.h"
#include "core/geometry/surface.h"
#include "core/scene/scene.h"

namespace clothbake {

/// For some mesh nodes, which of their vertices are no part of the body.
using Worn = std::map<Index, std::vector<bool>>;

struct BodyPart {
  Index node;
  Surface surface;              ///< In the bind shape, in metres, with its seams closed.
  std::vector<Index> vertices;  ///< For each point, one of the mesh's vertices there.
};

/// What is left of the finest level of each mesh.
std::vector<BodyPart> find_body(const Scene& scene, const Worn& worn, double metres_per_unit);

/// Capsules around what each bone carries. Where there are skinned parts, rigid ones count as props
/// and get none.
std::vector<ColliderSettings> fit_capsules(const Scene& scene, std::span<const BodyPart> body,
                                           double metres_per_unit);

}  // namespace clothbake
