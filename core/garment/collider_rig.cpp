#include "core/garment/collider_rig.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/winding.h"
#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// A piece whose `fullness` is above this is treated as a solid, even if its ends are open.
constexpr float kLeastFullness = 0.015F;

bool is_for(const ColliderSettings& collider, const ClothSettings& cloth) {
  if (collider.is_fitted && cloth.collide != Collide::kCapsules) return false;
  return collider.cloths.empty() ||
         std::ranges::any_of(collider.cloths, [&](const std::string& each) {
           return each == cloth.name || matches(each, cloth.name);
         });
}

}  // namespace

ColliderRig::ColliderRig(const Scene& scene, const ClothSettings& cloth,
                         std::span<const ColliderSettings> colliders,
                         std::span<const BodyPart> body, double metres_per_unit) {
  const std::vector<Matrix> pose = colliders.empty() ? std::vector<Matrix>() : bind_pose(scene);
  const auto mount = [&](const BonePoint& point) {
    const Index node = point.node != kNoIndex || point.bone.empty()
                           ? point.node
                           : find_bones(scene, point.bone).front();
    const Matrix bound =
        uniform_scale(metres_per_unit) * (node == kNoIndex ? Matrix(1.0) : pose[node]);
    const Matrix from_bind =
        std::isnormal(glm::determinant(bound)) ? glm::inverse(bound) : Matrix(1.0);
    return Mount{node, (point.place ? DVec3(*point.place) : DVec3(bound[3])) + DVec3(point.offset),
                 from_bind};
  };
  for (const ColliderSettings& collider : colliders) {
    if (!is_for(collider, cloth)) continue;
    const ContactMaterial contact_material{
        collider.thickness.value_or(cloth.contact_material.thickness),
        collider.friction.value_or(cloth.contact_material.friction)};
    within(collider.place, [&] {
      if (const auto* capsule = std::get_if<CapsuleSettings>(&collider.shape)) {
        capsules_.push_back({{mount(capsule->ends[0]), mount(capsule->ends[1])}, capsule->radii});
        obstacles_.capsules.push_back({.contact_material = contact_material});
      } else {
        const auto& plane = std::get<PlaneSettings>(collider.shape);
        planes_.emplace_back(mount(plane.point), plane.normal);
        obstacles_.planes.push_back({.contact_material = contact_material});
      }
    });
  }
  if (cloth.collide != Collide::kBody) return;
  for (const BodyPart& part : body) add_body_part(scene, part, cloth.contact_material);
}

// Each connected piece gets its own collider, since one may lie inside another, as a belt or a neck
// does.
void ColliderRig::add_body_part(const Scene& scene, const BodyPart& part,
                                const ContactMaterial& contact_material) {
  BodyMesh& mesh =
      meshes_.emplace_back(BodyMesh{Skinner(scene, part.node, mesh_of(scene, part.node))});
  const std::vector<Index> piece_of =
      connected_pieces(part.vertices.size(), part.surface.triangles);
  std::map<Index, Surface> pieces;
  for (const Triangle& triangle : wound_alike(part.surface)) {
    pieces[piece_of[triangle[0]]].triangles.push_back(triangle);
  }
  for (auto& [label, surface] : pieces) {
    Piece& piece = mesh.pieces.emplace_back();
    for (const Index point : compact(surface.triangles)) {
      piece.vertices.push_back(part.vertices[point]);
      surface.points.push_back(part.surface.points[point]);
    }
    piece.rest = surface.points;
    const float full = fullness(surface);
    if (full < 0) turn_over(surface.triangles);
    obstacles_.mesh_colliders.emplace_back(surface,
                                           std::abs(full) > kLeastFullness
                                               ? MeshCollider::Sides::kOutside
                                               : MeshCollider::Sides::kBoth,
                                           contact_material);
  }
}

Matrix ColliderRig::carrier(const Mount& mount, const PoseTransforms& transforms) {
  if (mount.node == kNoIndex) return transforms.from_world * mount.from_bind;
  const Matrix posed = transforms.from_world * transforms.pose.world[mount.node] * mount.from_bind;
  return posed + (transforms.rigidly - posed) * (1 - transforms.arrived);
}

void ColliderRig::place(const PoseTransforms& transforms, bool is_continued,
                        Obstacles& obstacles) const {
  for (std::size_t i = 0; i < capsules_.size(); ++i) {
    const auto ball = [&](std::size_t end) {
      const auto& [ends, radii] = capsules_[i];
      const Matrix matrix = carrier(ends[end], transforms);
      const double scale =
          std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
      return Vec4(transform_point(matrix, ends[end].point), radii[end] * scale);
    };
    const Vec4 from = ball(0);
    const Vec4 to = ball(1);
    move_to(Capsule{from, to, from.w, to.w}, is_continued, obstacles.capsules[i]);
  }
  for (std::size_t i = 0; i < planes_.size(); ++i) {
    const auto& [mount, normal] = planes_[i];
    const Matrix matrix = carrier(mount, transforms);
    move_to(
        Plane{transform_point(matrix, mount.point), unit_or(matrix * DVec4(normal, 0.0), normal)},
        is_continued, obstacles.planes[i]);
  }
  auto mesh_collider = obstacles.mesh_colliders.begin();
  Shape skin;
  for (const auto& [skinner, pieces] : meshes_) {
    Posture posture = skinner.posture(transforms.pose);
    transform_posture(transforms.from_world, posture);
    skinner.run(std::move(posture), Detail::kPositions, skin);
    for (const auto& [vertices, rest] : pieces) {
      std::vector<Vec3> points;
      points.reserve(vertices.size());
      for (const Index vertex : vertices) points.push_back(skin.positions[vertex]);
      for (std::size_t i = 0; transforms.arrived < 1 && i < points.size(); ++i) {
        points[i] = glm::mix(transform_point(transforms.rigidly, rest[i]), DVec3(points[i]),
                             transforms.arrived);
      }
      (mesh_collider++)->move_to(std::move(points), is_continued);
    }
  }
}

}  // namespace clothbake
