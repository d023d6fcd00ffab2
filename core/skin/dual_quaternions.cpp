#include "core/skin/dual_quaternions.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <utility>

namespace clothbake {
namespace {

double squared_norm(const glm::dmat3& matrix) {
  return glm::dot(matrix[0], matrix[0]) + glm::dot(matrix[1], matrix[1]) +
         glm::dot(matrix[2], matrix[2]);
}

/// The rotation of the polar decomposition, by Higham's scaled Newton iteration. A matrix that
/// is scaled to nothing has none, and gets `fallback`.
glm::dmat3 rotation_of(glm::dmat3 matrix, const glm::dmat3& fallback) {
  constexpr int kIterations = 8;
  const double volume = glm::determinant(matrix);
  const double size = squared_norm(matrix);
  if (!(volume * volume > 1e-24 * size * size * size)) return fallback;
  if (volume < 0) matrix = -matrix;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const glm::dmat3 other = glm::transpose(glm::inverse(matrix));
    const double balance = std::sqrt(std::sqrt(squared_norm(other) / squared_norm(matrix)));
    matrix = (matrix * balance + other / balance) * 0.5;
  }
  return matrix;
}

Vec4 to_floats(const glm::dquat& quaternion) {
  return {quaternion.x, quaternion.y, quaternion.z, quaternion.w};
}

}  // namespace

std::vector<Pivot> pivots_of(const Scene& scene, Index node) {
  const std::vector<Index> nodes = palette_nodes(scene, node);
  const auto own = static_cast<Index>(nodes.size() - 1);
  std::vector<Pivot> pivots{{.entry = own}};
  std::vector<Index> nearest_entry(scene.nodes.size(), kNoIndex);
  for (const Index each : scene.parents_first) {
    const Index parent = scene.nodes[each].parent;
    if (parent != kNoIndex) nearest_entry[each] = nearest_entry[parent];
    for (Index entry = 0; entry < own; ++entry) {
      if (nodes[entry] != each) continue;
      const Matrix& inverse_bind = scene.skins[scene.nodes[node].skin].inverse_bind_matrices[entry];
      const DVec3 position =
          glm::determinant(inverse_bind) == 0 ? DVec3(0.0) : DVec3(glm::inverse(inverse_bind)[3]);
      pivots.push_back({entry, std::exchange(nearest_entry[each], entry), position});
    }
  }
  return pivots;
}

std::vector<DualQuaternion> split_off_motions(std::span<const Pivot> pivots, Palette& palette) {
  std::vector<DualQuaternion> motions(palette.size());
  std::vector<glm::dmat3> rotations(palette.size());
  for (const auto& [entry, parent, position] : pivots) {
    const glm::dmat3 linear(palette[entry]);
    const glm::dmat3 rotation =
        rotation_of(linear, parent == kNoIndex ? glm::dmat3(1.0) : rotations[parent]);
    const glm::dmat3 scale = glm::transpose(rotation) * linear;
    // The joint goes where its parent's scaling takes it, so that the two still turn about it.
    const DVec3 scaled =
        parent == kNoIndex ? scale * position : transform_point(palette[parent], position);
    const DVec3 shift = transform_point(palette[entry], position) - rotation * scaled;
    const glm::dquat real = glm::quat_cast(rotation);
    motions[entry] = {to_floats(real), to_floats(glm::dquat(0.0, shift / 2.0) * real)};
    rotations[entry] = rotation;
    palette[entry] = scale;
    palette[entry][3] = DVec4(scaled - scale * position, 1.0);
  }
  return motions;
}

}  // namespace clothbake
