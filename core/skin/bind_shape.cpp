#include "core/skin/bind_shape.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/skin/palette.h"

namespace clothbake {
namespace {

/// Candidate placements differ by large rotations and unit changes, so a sample tells them apart.
constexpr std::size_t kSampledVertices = 2000;

constexpr double kLargestVolumeRatio = 8.0;

/// The stored world matrix of the skin's topmost joint, times its inverse bind matrix.
Matrix topmost_joint_placement(const Scene& scene, const Skin& skin, const Pose& stored) {
  const auto joint =
      std::ranges::min_element(skin.joints, {}, [&](Index node) { return depth_of(scene, node); });
  return stored.world[*joint] *
         skin.inverse_bind_matrices[static_cast<std::size_t>(joint - skin.joints.begin())];
}

Matrix skinned_placement(const Scene& scene, Index node, const Pose& stored) {
  const Mesh& mesh = mesh_of(scene, node);
  const Palette palette = palette_of(scene, node, stored);
  const std::array<Matrix, 3> candidates{
      Matrix(1.0), stored.world[node],
      topmost_joint_placement(scene, scene.skins[scene.nodes[node].skin], stored)};

  // A candidate that shrinks the mesh to a speck at the origin can lie nearer to the stored pose
  // than the right one does, as with an outstretched hand. So a candidate of the wrong scale counts
  // only if all of them have the wrong scale.
  const double volume = std::abs(glm::determinant(palette[heaviest_entry(mesh, palette.size())]));
  std::array<std::pair<bool, double>, 3> distances{};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const double own = std::abs(glm::determinant(candidates[i]));
    distances[i].first = own > kLargestVolumeRatio * volume || volume > kLargestVolumeRatio * own;
  }
  const std::size_t stride = vertex_count(mesh) / kSampledVertices + 1;
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); vertex += stride) {
    const DVec3 position(mesh.shape.positions[vertex]);
    DVec3 posed(0.0);
    for_each_influence(mesh, palette.size(), vertex, [&](Index entry, double weight) {
      posed += transform_point(palette[entry], position) * weight;
    });
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      distances[i].second += glm::distance(transform_point(candidates[i], position), posed);
    }
  }
  return candidates[static_cast<std::size_t>(std::ranges::min_element(distances) -
                                             distances.begin())];
}

/// The placement of the skin's largest mesh, which says the most about the whole character.
Matrix skin_placement(const Scene& scene, Index skin, const Pose& stored) {
  Index largest = kNoIndex;
  for (const Index node : scene.mesh_nodes) {
    if (scene.nodes[node].skin != skin) continue;
    if (largest == kNoIndex ||
        vertex_count(mesh_of(scene, node)) > vertex_count(mesh_of(scene, largest))) {
      largest = node;
    }
  }
  return largest == kNoIndex ? topmost_joint_placement(scene, scene.skins[skin], stored)
                             : skinned_placement(scene, largest, stored);
}

}  // namespace

Matrix bind_placement(const Scene& scene, Index node) {
  if (scene.nodes[node].skin == kNoIndex) return bind_pose(scene)[node];
  return skinned_placement(scene, node, stored_pose(scene));
}

std::vector<Matrix> bind_pose(const Scene& scene) {
  const Pose stored = stored_pose(scene);
  std::vector<Matrix> world(scene.nodes.size());
  std::vector<bool> is_joint(scene.nodes.size(), false);
  for (Index index = 0; index < scene.skins.size(); ++index) {
    const Skin& skin = scene.skins[index];
    const Matrix placement = skin_placement(scene, index, stored);
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      const Matrix& inverse_bind = skin.inverse_bind_matrices[joint];
      if (is_joint[skin.joints[joint]] || glm::determinant(inverse_bind) == 0) continue;
      is_joint[skin.joints[joint]] = true;
      world[skin.joints[joint]] = placement * glm::inverse(inverse_bind);
    }
  }
  for (const Index index : scene.parents_first) {
    const Node& node = scene.nodes[index];
    if (is_joint[index]) continue;
    const Matrix local = local_matrix(node, node.transform);
    world[index] = node.parent == kNoIndex ? local : world[node.parent] * local;
  }
  return world;
}

Shape bind_shape(const Scene& scene, Index node, double scale) {
  const Shape& shape = mesh_of(scene, node).shape;
  const Matrix matrix = uniform_scale(scale) * bind_placement(scene, node);
  Shape result;
  for (const Vec3& position : shape.positions) {
    result.positions.emplace_back(transform_point(matrix, position));
  }
  const glm::dmat3 turn = glm::transpose(glm::inverse(glm::dmat3(matrix)));
  for (const Vec3& normal : shape.normals) {
    result.normals.push_back(unit_or(turn * DVec3(normal), normal));
  }
  return result;
}

bool moves_alike(const Scene& scene, Index a, Index b) {
  const Node& first = scene.nodes[a];
  const Node& second = scene.nodes[b];
  if (first.skin == kNoIndex || second.skin == kNoIndex) {
    if (first.skin != second.skin || first.parent != second.parent) return false;
  } else if (scene.skins[first.skin].joints != scene.skins[second.skin].joints ||
             scene.skins[first.skin].inverse_bind_matrices !=
                 scene.skins[second.skin].inverse_bind_matrices) {
    return false;
  }
  return is_close(bind_placement(scene, a), bind_placement(scene, b), 1e-6);
}

}  // namespace clothbake
