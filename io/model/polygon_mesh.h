// Builds a render mesh from polygons as FBX and OBJ hold them: shared control points, with normals,
// UVs and colours at each corner. A control point becomes one vertex for each distinct corner.
#pragma once

#include <map>

#include "core/scene/mesh.h"

namespace clothbake {

struct PolygonCorners {
  std::span<const Vec3> points;
  std::span<const Index> corner_points;  ///< For each corner, its control point.
  std::span<const Attribute>
      attributes;  ///< At the corners, named as in glTF; NORMAL before TANGENT.
  std::map<std::size_t, std::string> colours;  ///< The names of the colour sets, by number.
  std::span<const Index> sizes;                ///< For each polygon, its number of corners.
};

/// The triangles, as indices of corners, that have one material.
struct MaterialTriangles {
  std::string material;
  std::vector<Triangle> triangles;
};

/// Returns a mesh with a primitive for each of `parts`, of which there must be at least one. It has
/// at least `uv_sets` sets of UVs.
Mesh make_polygon_mesh(const PolygonCorners& corners, std::span<const MaterialTriangles> parts,
                       std::size_t uv_sets);

}  // namespace clothbake
