#include "core/skin/unskinner.h"

#include <glm/matrix.hpp>

namespace clothbake {
namespace {

using Linear = glm::dmat3;

/// A direction that a matrix shrinks below this fraction of its usual scale counts as flattened. An
/// offset that compensated for more would be thrown far out between two frames.
constexpr double kFlat = 0.01;

Scene linear_rig(const Scene& scene, Index node) {
  Scene rig{.nodes = scene.nodes, .parents_first = scene.parents_first, .skins = scene.skins};
  rig.nodes[node].method = SkinMethod::kLinear;
  return rig;
}

Mesh without_rest(Mesh mesh) {
  mesh.rest_weights.clear();
  return mesh;
}

/// Returns an upper bound on the matrix's spectral norm, which is exact if it has no shear.
double size_of(const Linear& matrix) {
  const Linear square = glm::transpose(matrix) * matrix;
  double largest = 0.0;
  for (int i = 0; i < 3; ++i) largest = std::max(largest, glm::dot(glm::abs(square[i]), DVec3(1)));
  return std::sqrt(largest);
}

/// Returns the inverse, with Tikhonov damping if the matrix is nearly singular.
Linear inverse_of(const Linear& matrix, double size) {
  if (!std::isnormal(size * size * size * size * size * size)) return Linear(0.0);
  if (std::isnormal(glm::determinant(matrix))) {
    const Linear inverse = glm::inverse(matrix);
    if (size_of(inverse) * size * kFlat <= 1) return inverse;
  }
  const Linear turned = glm::transpose(matrix);
  return glm::inverse(turned * matrix + Linear(kFlat * kFlat * size * size)) * turned;
}

}  // namespace

Unskinner::Unskinner(const Scene& scene, Index node, Mesh mesh)
    : rig_(linear_rig(scene, node)),
      mesh_(without_rest(std::move(mesh))),
      skinner_(rig_, node, mesh_) {
  for (const Matrix& entry : palette_of(rig_, node, stored_pose(rig_))) {
    usual_sizes_.push_back(size_of(Linear(entry)));
  }
}

void Unskinner::run(const Pose& pose, const Shape& wanted, Detail detail, Shape& local) {
  const Posture posture = skinner_.posture(pose);
  skinner_.run(posture, detail, skinned_);
  local = mesh_.shape;
  for (std::size_t vertex = 0; vertex < vertex_count(mesh_); ++vertex) {
    const auto differs = [&](const std::vector<Vec3> Shape::*list) {
      return !(skinned_.*list).empty() && (skinned_.*list)[vertex] != (wanted.*list)[vertex];
    };
    if (differs(&Shape::positions) || differs(&Shape::normals) || differs(&Shape::tangents)) {
      unskin(vertex, posture, wanted, local);
    }
  }
}

void Unskinner::unskin(std::size_t vertex, const Posture& posture, const Shape& wanted,
                       Shape& local) {
  Linear matrix(0.0);
  double usual_size = 0.0;
  for_each_influence(mesh_, posture.palette.size(), vertex, [&](Index entry, double weight) {
    matrix += Linear(posture.palette[entry]) * weight;
    usual_size += usual_sizes_[entry] * weight;
  });
  const double size = size_of(matrix);
  const Linear inverse = inverse_of(matrix, std::max(size, usual_size));
  const DVec3 offset = wanted.positions[vertex] - skinned_.positions[vertex];
  local.positions[vertex] += Vec3(inverse * offset);
  gain_ = std::max(gain_, static_cast<float>(size));
  distortion_ = std::max(distortion_, static_cast<float>(size * size_of(inverse)));
  loss_ = std::max(loss_, static_cast<float>(glm::distance(matrix * inverse * offset, offset)));

  for (const auto list : {&Shape::normals, &Shape::tangents}) {
    if ((skinned_.*list).empty() || (skinned_.*list)[vertex] == (wanted.*list)[vertex]) continue;
    Vec3 morphed = (mesh_.shape.*list)[vertex];
    for (std::size_t i = 0; i < posture.morph_weights.size(); ++i) {
      const std::vector<Vec3>& own = mesh_.morph_targets[i].*list;
      if (!own.empty()) morphed += own[vertex] * posture.morph_weights[i];
    }
    // As in the skinner, only a rigid mesh's normals go by the inverse transpose.
    const bool is_transposed = list == &Shape::normals && posture.palette.size() == 1;
    const DVec3 direction =
        (is_transposed ? glm::transpose(matrix) : inverse) * DVec3((wanted.*list)[vertex]);
    (local.*list)[vertex] += unit_or(direction, morphed) - morphed;
  }
}

}  // namespace clothbake
