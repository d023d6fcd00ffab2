#include "core/decomposition/full_skin.h"

#include <glm/matrix.hpp>

#include "core/geometry/winding.h"
#include "core/scene/bones.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"

namespace clothbake {
namespace {

void transform_mesh(const Matrix& move, Mesh& mesh) {
  const glm::dmat3 linear(move);
  const std::array turns{glm::transpose(glm::inverse(linear)), linear};
  const std::array lists{&Shape::normals, &Shape::tangents};
  for (Vec3& position : mesh.shape.positions) position = transform_point(move, position);
  for (Shape& target : mesh.morph_targets) {
    for (Vec3& offset : target.positions) offset = linear * DVec3(offset);
  }
  for (std::size_t i = 0; i < 2; ++i) {
    std::vector<Vec3>& directions = mesh.shape.*lists[i];
    for (std::size_t vertex = 0; vertex < directions.size(); ++vertex) {
      const double length = glm::length(turns[i] * DVec3(directions[vertex]));
      if (length == 0) continue;
      directions[vertex] = turns[i] * DVec3(directions[vertex]) / length;
      for (Shape& target : mesh.morph_targets) {
        std::vector<Vec3>& offsets = target.*lists[i];
        if (!offsets.empty()) offsets[vertex] = turns[i] * DVec3(offsets[vertex]) / length;
      }
    }
  }
  if (glm::determinant(linear) > 0) return;
  turn_over(mesh.triangles);
  for (float& sign : mesh.tangent_signs) sign = -sign;
}

/// Returns the transform of `node` relative to its ancestor `joint`, unless a clip changes that.
std::optional<Matrix> fixed_under(const Scene& scene, Index node, Index joint) {
  Matrix relative(1.0);
  for (; node != joint; node = scene.nodes[node].parent) {
    const Node& own = scene.nodes[node];
    const Matrix stored = local_matrix(own, own.transform);
    const Matrix stored_world = stored_pose(scene).world[node];
    const auto changes_it = [&](const Channel& each) {
      if (each.node != node || each.property == Property::kMorphWeights) return false;
      const Clip alone{.channels = {each}};
      return is_moving(each) ||
             !is_close(stored_world, pose_at(scene, &alone, 0).world[node], 1e-5);
    };
    for (const Clip& clip : scene.clips) {
      if (std::ranges::any_of(clip.channels, changes_it)) return std::nullopt;
    }
    relative = stored * relative;
  }
  return relative;
}

/// Moves a rigid mesh into the space of its node's skin, and returns the joint that carries it. If
/// it does not keep still against that joint, this changes nothing and returns the node itself.
Index move_into_skin(Index node, Scene& scene) {
  const Index joint = carrying_joint(scene, joint_flags(scene), node);
  const std::optional<Matrix> relative = fixed_under(scene, node, joint);
  if (!relative || joint == node) return node;
  Skin& skin = scene.skins[scene.nodes[node].skin];
  const Index entry = entry_of_joint(joint, Matrix(1.0), skin);
  const Matrix move = glm::inverse(skin.inverse_bind_matrices[entry]) * *relative;
  if (!std::isnormal(glm::determinant(move))) return node;
  transform_mesh(move, scene.meshes[scene.nodes[node].mesh]);
  return joint;
}

}  // namespace

Index entry_of_joint(Index joint, const Matrix& inverse_bind, Skin& skin) {
  const auto entry =
      static_cast<Index>(std::ranges::find(skin.joints, joint) - skin.joints.begin());
  if (entry == skin.joints.size()) {
    skin.joints.push_back(joint);
    skin.inverse_bind_matrices.push_back(inverse_bind);
  }
  return entry;
}

bool give_full_skin(Index node, Scene& scene) {
  Node& own = scene.nodes[node];
  Mesh& mesh = scene.meshes[own.mesh];
  Index carrier = node;
  if (own.skin == kNoIndex || mesh.influences.empty()) {
    mesh.influences_per_vertex = 1;
    mesh.influences.assign(vertex_count(mesh), {});
  }
  if (own.skin == kNoIndex) {
    own.skin = skin_carrying(scene, node);
    if (own.skin != kNoIndex) carrier = move_into_skin(node, scene);
  }
  if (own.skin == kNoIndex) {
    own.skin = static_cast<Index>(scene.skins.size());
    scene.skins.emplace_back();
  }
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    const auto has_weight = [](const Influence& each) { return each.weight > 0; };
    if (std::ranges::any_of(influences_of(mesh, vertex), has_weight)) continue;
    mesh.influences[vertex * mesh.influences_per_vertex] = {
        entry_of_joint(carrier, Matrix(1.0), scene.skins[own.skin]), 1.0F};
  }
  return carrier != node;
}

}  // namespace clothbake
