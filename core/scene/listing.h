// Converts between a mesh's vertices and its "listed" vertices: the file's own numbering, which
// point caches, tables and vertex lists use. For a glTF the two are the same. An FBX mesh is listed
// by control point, as if it had one primitive.
#pragma once

#include "core/scene/mesh.h"

namespace clothbake {

/// Returns the number of listed vertices.
inline std::size_t listed_count(const Mesh& mesh) {
  return mesh.control_points.empty() ? vertex_count(mesh) : mesh.control_point_count;
}

/// Returns the listed index of the mesh's `vertex`.
inline Index listed_vertex(const Mesh& mesh, Index vertex) {
  return mesh.control_points.empty() ? vertex : mesh.control_points[vertex];
}

/// Returns the primitives as ranges of listed vertices.
inline std::vector<Primitive> listed_primitives(const Mesh& mesh) {
  if (mesh.control_points.empty()) return mesh.primitives;
  return {{.vertex_count = mesh.control_point_count}};
}

/// Expands one value for each listed vertex into one for each of the mesh's vertices.
template <class Value>
std::vector<Value> from_listed(const Mesh& mesh, const std::vector<Value>& listed) {
  if (mesh.control_points.empty()) return listed;
  std::vector<Value> values;
  values.reserve(vertex_count(mesh));
  for (const Index point : mesh.control_points) values.push_back(listed[point]);
  return values;
}

/// Returns for each listed vertex the first of the mesh's vertices that maps to it.
std::vector<Index> listed_vertices(const Mesh& mesh);

/// Reduces per-vertex `values` to one for each listed vertex. Where a control point's vertices
/// differ, the largest value wins.
std::vector<float> to_listed(const Mesh& mesh, std::span<const float> values);

}  // namespace clothbake
