#include "core/garment/rest_shaper.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// A bone whose squared scale is this near to 1 counts as unscaled. Exporters round it.
constexpr double kNegligibleScale = 0.004;
constexpr double kSmallestSquaredScale = 1e-4;

/// Returns the symmetric matrix that stretches as `matrix` does, without its rotation. That is the
/// root of its transpose times itself, by the iteration of Denman and Beavers.
glm::dmat3 stretch_of(const glm::dmat3& matrix) {
  glm::dmat3 root = glm::transpose(matrix) * matrix;
  const glm::dmat3 error = root - glm::dmat3(1.0);
  if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) <
      3 * kNegligibleScale) {
    return glm::dmat3(1.0);
  }
  root += glm::dmat3(kSmallestSquaredScale);
  glm::dmat3 inverse_root(1.0);
  for (int i = 0; i < 12; ++i) {
    const glm::dmat3 next = (root + glm::inverse(inverse_root)) / 2.0;
    inverse_root = (inverse_root + glm::inverse(root)) / 2.0;
    root = next;
  }
  return root;
}

}  // namespace

RestShaper::RestShaper(const Scene& scene, Index node, const Mesh& particles, const Matrix& to_bind)
    : to_bind_(to_bind), from_bind_(glm::inverse(glm::dmat3(to_bind))) {
  for (const Vec3& each : particles.shape.positions) {
    bind_points_.emplace_back(transform_point(to_bind, each));
  }
  const std::vector<Index> nodes = palette_nodes(scene, node);
  const std::vector<double> weights = total_weights(particles, nodes.size());
  std::map<Index, std::size_t> entry_of;
  for (std::size_t entry = 0; entry < nodes.size(); ++entry) {
    if (weights[entry] > 0) entry_of.emplace(nodes[entry], entry);
  }
  std::vector<Index> bone_at(scene.nodes.size(), kNoIndex);
  for (const Index each : scene.parents_first) {
    const Index parent = scene.nodes[each].parent;
    bone_at[each] = parent == kNoIndex ? kNoIndex : bone_at[parent];
    const auto found = entry_of.find(each);
    if (found == entry_of.end()) continue;
    const std::size_t entry = found->second;
    const Matrix bound = entry + 1 == nodes.size()
                             ? Matrix(1.0)
                             : scene.skins[scene.nodes[node].skin].inverse_bind_matrices[entry];
    const DVec3 pivot =
        std::isnormal(glm::determinant(bound)) ? (to_bind * glm::inverse(bound))[3] : to_bind[3];
    bones_.push_back({entry, bone_at[each], pivot});
    bone_at[each] = static_cast<Index>(bones_.size() - 1);
  }
}

// The particles are skinned by bones that have their scales, but not their rotations.
std::vector<Vec3> RestShaper::changes(const Skinner& skinner, Posture posture) const {
  std::vector<Matrix> stretches;
  bool is_changed =
      std::ranges::any_of(posture.morph_weights, [](float each) { return each != 0; });
  for (const auto& [entry, parent, pivot] : bones_) {
    Matrix own(stretch_of(glm::dmat3(posture.palette[entry]) * from_bind_));
    is_changed = is_changed || own != Matrix(1.0);
    const DVec3 moved = parent == kNoIndex ? pivot : transform_point(stretches[parent], pivot);
    own[3] = DVec4(moved - transform_point(own, pivot), 1.0);
    stretches.push_back(own);
  }
  if (!is_changed) return {};
  std::ranges::fill(posture.palette, posture.undeformed = to_bind_);
  for (std::size_t i = 0; i < bones_.size(); ++i) {
    posture.palette[bones_[i].entry] = stretches[i] * to_bind_;
  }
  Shape shape;
  skinner.run(std::move(posture), Detail::kPositions, shape);
  std::ranges::transform(shape.positions, bind_points_, shape.positions.begin(), std::minus());
  return std::move(shape.positions);
}

}  // namespace clothbake
