#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/geometry/surface.h"
#include "core/geometry/weld.h"
#include "core/scene/scene.h"

namespace clothbake {

/// What maps are computed on: a mesh node in its bind shape, in metres, with its seams closed.
struct Canvas {
  const Scene& scene;
  Index node;
  double metres_per_unit;
  Shape shape;
  Weld weld;
  std::vector<bool> chosen;  ///< For each primitive: whether it is part of the garment.
  Surface surface;           ///< All of the weld's points, and the chosen primitives' triangles.
};

/// Chooses the primitives with any of `materials` (names or patterns); all, if there are none.
Canvas make_canvas(const Scene& scene, Index node, std::span<const std::string> materials,
                   double metres_per_unit);

inline const Mesh& mesh_of(const Canvas& canvas) { return mesh_of(canvas.scene, canvas.node); }

inline const std::string& name_of(const Canvas& canvas) {
  return canvas.scene.nodes[canvas.node].name;
}

/// Refuses a canvas that has no surface to make cloth of.
void require_triangles(const Canvas& canvas);

/// The triangles of the primitives that are chosen, or of those that are not.
std::vector<Triangle> triangles_where(const Canvas& canvas, bool chosen);

/// For each point, whether it joins a chosen triangle to one that is not.
std::vector<bool> sewn_points(const Canvas& canvas);

/// For each vertex, the value at its point.
template <class Values>
std::vector<float> at_vertices(const Canvas& canvas, const Values& at_points) {
  std::vector<float> values;
  values.reserve(canvas.weld.point_of.size());
  for (const Index point : canvas.weld.point_of) {
    values.push_back(static_cast<float>(at_points[point]));
  }
  return values;
}

/// A point on the character's upright axis, in the bind pose.
Vec3 body_axis(const Canvas& canvas);

}  // namespace clothbake
