#include "core/skin/bind_shape.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/scene/stored_worlds.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

/// Candidate placements differ by large rotations and unit changes, so a sample tells them apart.
constexpr std::size_t kSampledVertices = 2000;

constexpr double kLargestVolumeRatio = 8.0;

// The cosines of 1 and of 45 degrees.
constexpr double kSlightestLean = 0.99985;
constexpr double kSteepestLean = 0.707;

/// The stored world matrix of the skin's topmost joint, times its inverse bind matrix.
Matrix topmost_joint_placement(const Scene& scene, const Skin& skin, StoredWorlds& stored) {
  const auto joint =
      std::ranges::min_element(skin.joints, {}, [&](Index node) { return depth_of(scene, node); });
  return stored.of(*joint) *
         skin.inverse_bind_matrices[static_cast<std::size_t>(joint - skin.joints.begin())];
}

/// Returns the cosine of the angle by which `placement` leans from `upright`.
double lean_cosine(const Matrix& placement, const Matrix& upright) {
  return direction_or(placement * glm::inverse(upright) * DVec4(0, 1, 0, 0), DVec3(0)).y;
}

Matrix skinned_placement(const Scene& scene, Index node, StoredWorlds& stored) {
  const Mesh& mesh = mesh_of(scene, node);
  const Skin& skin = scene.skins[scene.nodes[node].skin];
  Palette palette;
  for (const Index joint : skin.joints) {
    palette.push_back(stored.of(joint) * skin.inverse_bind_matrices[palette.size()]);
  }
  palette.push_back(stored.of(node));
  const std::array<Matrix, 3> candidates{Matrix(1.0), stored.of(node),
                                         topmost_joint_placement(scene, skin, stored)};

  // A candidate that shrinks the mesh to a speck at the origin can lie nearer to the stored pose
  // than the right one does, as with an outstretched hand. So a candidate of the wrong scale counts
  // only if all of them have the wrong scale.
  const double volume = std::abs(glm::determinant(palette[heaviest_entry(mesh, palette.size())]));
  std::array<std::pair<bool, double>, 3> distances{};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const double own = std::abs(glm::determinant(candidates[i]));
    distances[i].first = own > kLargestVolumeRatio * volume || volume > kLargestVolumeRatio * own;
  }
  // An exact quarter turn of the skeleton is a change of the up axis, and no pose.
  if (scene.nodes[node].is_bound_in_place && !distances[1].first &&
      std::abs(lean_cosine(candidates[2], candidates[1])) > 1e-3) {
    return candidates[1];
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
  // A topmost joint that is stored in a pose would make the bind shape lean with it.
  const std::size_t unposed = distances[1] < distances[0] ? 1 : 0;
  const double cosine = lean_cosine(candidates[2], candidates[unposed]);
  const bool leans = !distances[unposed].first && cosine < kSlightestLean && cosine > kSteepestLean;
  return candidates[distances[2] < distances[unposed] && !leans ? 2 : unposed];
}

/// The placement of the skin's largest mesh, which says the most about the whole character.
Matrix skin_placement(const Scene& scene, Index skin, StoredWorlds& stored) {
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

/// Returns one node's matrix of `bind_pose`.
Matrix bind_world(const Scene& scene, Index node, StoredWorlds& stored) {
  std::vector<Index> below;  // The nodes from `node` up to the nearest joint, but without it.
  std::optional<Matrix> world;
  for (; node != kNoIndex && !world; node = scene.nodes[node].parent) {
    for (Index index = 0; index < scene.skins.size() && !world; ++index) {
      const Skin& skin = scene.skins[index];
      for (std::size_t joint = 0; joint < skin.joints.size() && !world; ++joint) {
        const Matrix& inverse_bind = skin.inverse_bind_matrices[joint];
        if (skin.joints[joint] != node || glm::determinant(inverse_bind) == 0) continue;
        world = skin_placement(scene, index, stored) * glm::inverse(inverse_bind);
      }
    }
    if (!world) below.push_back(node);
  }
  for (; !below.empty(); below.pop_back()) {
    const Node& own = scene.nodes[below.back()];
    const Matrix local = local_matrix(own, own.transform);
    world = world ? *world * local : local;
  }
  return world.value_or(Matrix(1.0));
}

}  // namespace

Matrix bind_placement(const Scene& scene, Index node) {
  StoredWorlds stored(scene);
  return scene.nodes[node].skin == kNoIndex ? bind_world(scene, node, stored)
                                            : skinned_placement(scene, node, stored);
}

std::vector<Matrix> bind_pose(const Scene& scene) {
  StoredWorlds stored(scene);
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
