#include "core/bake/harness.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/winding.h"
#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"

namespace clothbake {
namespace {

/// A piece that is fuller than this has an inside, even if its ends are open.
constexpr float kLeastFullness = 0.015F;

bool is_for(const ColliderSettings& collider, const ClothSettings& cloth) {
  if (collider.is_fitted && cloth.collide != Collide::kCapsules) return false;
  return collider.cloths.empty() ||
         std::ranges::any_of(collider.cloths, [&](const std::string& each) {
           return each == cloth.name || matches(each, cloth.name);
         });
}

template <class Solid>
void move_to(const Solid& solid, bool is_continued, Moving<Solid>& moving) {
  moving.before = is_continued ? moving.after : solid;
  moving.after = solid;
}

}  // namespace

Harness::Harness(const Scene& scene, const ClothSettings& cloth,
                 std::span<const ColliderSettings> colliders, std::span<const BodyPart> body,
                 double metres_per_unit) {
  const std::vector<Matrix> pose = colliders.empty() ? std::vector<Matrix>() : bind_pose(scene);
  const auto mount = [&](const BonePoint& point) {
    const Index node = point.bone.empty() ? kNoIndex : find_bones(scene, point.bone).front();
    const Matrix bound =
        uniform_scale(metres_per_unit) * (node == kNoIndex ? Matrix(1.0) : pose[node]);
    const Matrix from_bind =
        std::isnormal(glm::determinant(bound)) ? glm::inverse(bound) : Matrix(1.0);
    return Mount{node, (point.place ? DVec3(*point.place) : DVec3(bound[3])) + DVec3(point.offset),
                 from_bind};
  };
  for (const ColliderSettings& collider : colliders) {
    if (!is_for(collider, cloth)) continue;
    const Touch touch{collider.thickness.value_or(cloth.touch.thickness),
                      collider.friction.value_or(cloth.touch.friction)};
    within(collider.place, [&] {
      if (const auto* capsule = std::get_if<CapsuleSettings>(&collider.shape)) {
        capsules_.push_back({{mount(capsule->ends[0]), mount(capsule->ends[1])}, capsule->radii});
        obstacles_.capsules.push_back({.touch = touch});
      } else {
        const auto& plane = std::get<PlaneSettings>(collider.shape);
        planes_.emplace_back(mount(plane.point), plane.normal);
        obstacles_.planes.push_back({.touch = touch});
      }
    });
  }
  if (cloth.collide != Collide::kBody) return;
  for (const BodyPart& part : body) add_body_part(scene, part, cloth.touch);
}

// Pieces are apart, since one may lie inside another: a belt, or a neck.
void Harness::add_body_part(const Scene& scene, const BodyPart& part, const Touch& touch) {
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
    obstacles_.shells.emplace_back(
        surface, std::abs(full) > kLeastFullness ? Shell::Sides::kOutside : Shell::Sides::kBoth,
        touch);
  }
}

Matrix Harness::carrier(const Mount& mount, const Staging& staging) {
  if (mount.node == kNoIndex) return staging.from_world * mount.from_bind;
  const Matrix posed = staging.from_world * staging.pose.world[mount.node] * mount.from_bind;
  return posed + (staging.rigidly - posed) * (1 - staging.arrived);
}

void Harness::place(const Staging& staging, bool is_continued, Obstacles& obstacles) const {
  for (std::size_t i = 0; i < capsules_.size(); ++i) {
    const auto ball = [&](std::size_t end) {
      const auto& [ends, radii] = capsules_[i];
      const Matrix matrix = carrier(ends[end], staging);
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
    const Matrix matrix = carrier(mount, staging);
    move_to(
        Plane{transform_point(matrix, mount.point), unit_or(matrix * DVec4(normal, 0.0), normal)},
        is_continued, obstacles.planes[i]);
  }
  auto shell = obstacles.shells.begin();
  Shape skin;
  for (const auto& [skinner, pieces] : meshes_) {
    Posture posture = skinner.posture(staging.pose);
    transform_posture(staging.from_world, posture);
    skinner.run(std::move(posture), Detail::kPositions, skin);
    for (const auto& [vertices, rest] : pieces) {
      std::vector<Vec3> points;
      points.reserve(vertices.size());
      for (const Index vertex : vertices) points.push_back(skin.positions[vertex]);
      for (std::size_t i = 0; staging.arrived < 1 && i < points.size(); ++i) {
        points[i] =
            glm::mix(transform_point(staging.rigidly, rest[i]), DVec3(points[i]), staging.arrived);
      }
      (shell++)->move_to(std::move(points), is_continued);
    }
  }
}

}  // namespace clothbake
