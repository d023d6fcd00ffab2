#include "core/scene/listing.h"

namespace clothbake {

std::vector<Index> listed_vertices(const Mesh& mesh) {
  std::vector<Index> vertices(listed_count(mesh));
  for (auto vertex = static_cast<Index>(vertex_count(mesh)); vertex-- > 0;) {
    vertices[listed_vertex(mesh, vertex)] = vertex;
  }
  return vertices;
}

std::vector<float> to_listed(const Mesh& mesh, std::span<const float> values) {
  if (mesh.control_points.empty()) return {values.begin(), values.end()};
  std::vector<float> listed(mesh.control_point_count, -kInfinity);
  for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
    float& value = listed[mesh.control_points[vertex]];
    value = std::max(value, values[vertex]);
  }
  return listed;
}

}  // namespace clothbake
