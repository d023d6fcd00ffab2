// How point caches, tables and lists of vertices count a mesh's vertices: as its file does. For an
// FBX that is by control point, as if it had one primitive.
#pragma once

#include "core/scene/mesh.h"

namespace clothbake {

inline std::size_t listed_count(const Mesh& mesh) {
  return mesh.control_points.empty() ? vertex_count(mesh) : mesh.control_point_count;
}

inline Index listed_vertex(const Mesh& mesh, Index vertex) {
  return mesh.control_points.empty() ? vertex : mesh.control_points[vertex];
}

/// The primitives as runs of listed vertices.
inline std::vector<Primitive> listed_primitives(const Mesh& mesh) {
  if (mesh.control_points.empty()) return mesh.primitives;
  return {{.vertex_count = mesh.control_point_count}};
}

/// Values for the mesh's vertices, from those for the listed ones.
template <class Value>
std::vector<Value> from_listed(const Mesh& mesh, const std::vector<Value>& listed) {
  if (mesh.control_points.empty()) return listed;
  std::vector<Value> values;
  values.reserve(vertex_count(mesh));
  for (const Index point : mesh.control_points) values.push_back(listed[point]);
  return values;
}

/// For each listed vertex, the first of the mesh's vertices that stands for it.
std::vector<Index> listed_vertices(const Mesh& mesh);

/// A map on the listed vertices. Where a control point's vertices differ, the largest value wins.
std::vector<float> to_listed(const Mesh& mesh, std::span<const float> values);

}  // namespace clothbake
