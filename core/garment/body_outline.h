// A few outermost points of each part of the body, which tell how low it is in any pose without
// skinning it.
#pragma once

#include <memory>

#include "core/garment/body_colliders.h"
#include "core/scene/pose.h"

namespace clothbake {

struct BodyOutline {
  /// The points that one entry of a mesh node's skinning palette carries, in the mesh's own space.
  struct Part {
    Index node;
    Index entry;
    std::vector<Vec3> points;
  };

  std::vector<Part> parts;  ///< Empty if there is no body.
  Bounds bounds;            ///< In the bind shape, in metres.
};

/// Props and scenery are left out, as they are from `wearer_parts`.
BodyOutline make_body_outline(const Scene& scene, std::span<const BodyPart> body);

/// For each node, the outline of the character that it belongs to, or else of all of them.
using BodyOutlines = std::vector<std::shared_ptr<const BodyOutline>>;

BodyOutlines make_body_outlines(const Scene& scene, std::span<const BodyPart> body);

/// Returns the height of the outline's lowest point, in the file's units.
double lowest_point(const Scene& scene, const BodyOutline& outline, const Pose& pose);

}  // namespace clothbake
