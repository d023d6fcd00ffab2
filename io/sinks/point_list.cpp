#include "io/sinks/point_list.h"

#include <glm/matrix.hpp>

#include "core/scene/listing.h"

namespace clothbake {

PointList::PointList(const Scene& scene, std::span<const Index> nodes, Space space)
    : scene_(scene), space_(space) {
  for (const Index node : nodes) {
    const Mesh& mesh = mesh_of(scene, node);
    size_ += listed_count(mesh);
    const bool is_as_baked = space == Space::kWorld && mesh.control_points.empty();
    vertices_.push_back(is_as_baked ? std::vector<Index>() : listed_vertices(mesh));
  }
}

std::span<const Vec3> PointList::points(const Frame& frame, std::size_t place) {
  const BakedMesh& mesh = frame.meshes[place];
  if (vertices_[place].empty()) return mesh.shape.positions;
  // A node scaled to zero has no inverse. Its mesh is hidden, so the undeformed shape will do.
  const bool is_hidden = space_ == Space::kLocal && !std::isnormal(glm::determinant(mesh.world));
  const Shape& shape = is_hidden ? mesh_of(scene_, mesh.node).shape : mesh.shape;
  points_.clear();
  for (const Index vertex : vertices_[place]) points_.push_back(shape.positions[vertex]);
  if (space_ == Space::kWorld || is_hidden) return points_;
  const Matrix to_local = glm::inverse(mesh.world);
  for (Vec3& point : points_) point = transform_point(to_local, point);
  return points_;
}

}  // namespace clothbake
