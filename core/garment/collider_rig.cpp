#include "core/garment/collider_rig.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/garment/limb_morphs.h"
#include "core/geometry/winding.h"
#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

/// A piece whose `fullness` is above this is treated as a solid, even if its ends are open.
constexpr float kLeastFullness = 0.015F;

bool is_for(const ColliderSettings& collider, const ClothSettings& cloth) {
  if (collider.is_fitted && cloth.collide != Collide::kCapsules) return false;
  return collider.cloths.empty() || matches_any(collider.cloths, cloth.name);
}

Surface box_surface(const Vec3& centre, const Vec3& size) {
  Surface box{{},
              {{0, 2, 1},
               {1, 2, 3},
               {4, 5, 6},
               {5, 7, 6},
               {0, 1, 4},
               {1, 5, 4},
               {2, 6, 3},
               {3, 6, 7},
               {0, 4, 2},
               {2, 4, 6},
               {1, 3, 5},
               {3, 7, 5}}};
  for (int corner = 0; corner < 8; ++corner) {
    box.points.push_back(centre + size * (Vec3(corner % 2, corner / 2 % 2, corner / 4) - 0.5F));
  }
  return box;
}

std::vector<Vec3> transformed_points(const Matrix& matrix, std::vector<Vec3> points) {
  for (Vec3& point : points) point = transform_point(matrix, point);
  return points;
}

/// A seat rises into place during the pre-roll, so that it lifts the cloth that would otherwise
/// hang through it. It is the scenery that lies over or under the frame's origin.
void lower_seat(const PoseTransforms& transforms, std::vector<Vec3>& points) {
  const Bounds bounds = bounds_of(points);
  const bool is_seat = bounds.min.x < 0 && bounds.max.x > 0 && bounds.min.z < 0 && bounds.max.z > 0;
  if (!is_seat || bounds.min.y > transforms.reach / 2 || !std::isfinite(transforms.reach)) return;
  for (Vec3& point : points) {
    point.y -= transforms.reach / 2 * static_cast<float>(1 - transforms.arrived);
  }
}

}  // namespace

ColliderRig::ColliderRig(const Scene& scene, const ClothSettings& cloth,
                         std::span<const ColliderSettings> colliders,
                         std::span<const BodyPart> body, double metres_per_unit)
    : follows_morphs_(cloth.rest_shape != RestShape::kBind) {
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
      if (collider.box) {
        const auto& [centre, size] =
            boxes_.emplace_back(mount(collider.box->centre), collider.box->size);
        obstacles_.mesh_colliders.emplace_back(box_surface(centre.point, size),
                                               MeshCollider::Sides::kConvex, contact_material);
      } else if (const auto* capsule = std::get_if<CapsuleSettings>(&collider.shape)) {
        capsules_.push_back({{mount(capsule->ends[0]), mount(capsule->ends[1])}, *capsule});
        obstacles_.capsules.push_back({.contact_material = contact_material});
      } else {
        const auto& plane = std::get<PlaneSettings>(collider.shape);
        planes_.emplace_back(mount(plane.point), plane.normal);
        obstacles_.planes.push_back({.contact_material = contact_material});
      }
    });
  }
  const std::vector<Index> ignored =
      cloth.ignored.empty()
          ? std::vector<Index>()
          : within(cloth.place + ": ignore", [&] { return find_mesh_nodes(scene, cloth.ignored); });
  for (const BodyPart& part : body) {
    const bool is_met =
        cloth.collide == Collide::kBody || (cloth.meets_scenery && is_scenery(scene, part.node));
    if (is_met && std::ranges::count(ignored, part.node) == 0) {
      add_body_part(scene, part, cloth.contact_material);
    }
  }
}

std::vector<ColliderSettings> on_own_bones(const Scene& scene,
                                           std::vector<ColliderSettings> colliders, Index wearer) {
  if (scene.skins.size() < 2) return colliders;
  const auto look_up = [&](BonePoint& point) {
    if (point.node != kNoIndex || point.bone.empty()) return;
    point.node = own_namesake(scene, find_bones(scene, point.bone).front(), wearer);
  };
  for (ColliderSettings& collider : colliders) {
    within(collider.place, [&] {
      if (collider.box) {
        look_up(collider.box->centre);
      } else if (auto* capsule = std::get_if<CapsuleSettings>(&collider.shape)) {
        std::ranges::for_each(capsule->ends, look_up);
      } else {
        look_up(std::get<PlaneSettings>(collider.shape).point);
      }
    });
  }
  return colliders;
}

void ColliderRig::set_wearer(const Scene& scene, Index node) {
  if (is_empty()) return;
  const std::vector<bool> is_other = nodes_of_other_characters(scene, node);
  const auto mark = [&](Mount& mount) {
    mount.is_on_wearer = mount.node == kNoIndex || !is_other[mount.node];
  };
  for (MountedCapsule& each : capsules_) std::ranges::for_each(each.ends, mark);
  for (auto& [centre, size] : boxes_) mark(centre);
  for (BodyMesh& mesh : meshes_) mesh.is_on_wearer = !mesh.is_scenery && !is_other[mesh.node];
}

void ColliderRig::relate_to(const ContactBody& cloth, bool eases_out, RestRelations& of_cloth) {
  auto collider = obstacles_.mesh_colliders.begin();
  const auto relate = [&](bool is_on_wearer) {
    MeshCollider& own = *collider++;
    if (!is_on_wearer) return;
    relate_collider(cloth, own.contact_body(0), eases_out, of_cloth, own.relations());
  };
  for (const auto& [centre, size] : boxes_) {
    relate(centre.node != kNoIndex && centre.is_on_wearer && !eases_out);
  }
  for (const BodyMesh& mesh : meshes_) {
    for (std::size_t i = 0; i < mesh.pieces.size(); ++i) relate(mesh.is_on_wearer);
  }
}

// Each connected piece gets its own collider, since one may lie inside another, as a belt or a neck
// does.
void ColliderRig::add_body_part(const Scene& scene, const BodyPart& part,
                                const ContactMaterial& contact_material) {
  const Mesh& source = mesh_of(scene, part.node);
  BodyMesh& mesh = meshes_.emplace_back(
      BodyMesh{.skinner = Skinner(scene, part.node, source),
               .node = part.node,
               .main_entry = heaviest_entry(source, palette_nodes(scene, part.node).size()),
               .is_bound_mirrored = glm::determinant(bind_placement(scene, part.node)) < 0,
               .is_scenery = is_scenery(scene, part.node),
               .is_on_wearer = !is_scenery(scene, part.node)});
  if (mesh.is_scenery && source.morph_targets.empty()) {
    const auto [low, high] = bounds_of(source.shape.positions);
    mesh.corners = box_surface((low + high) / 2.0F, high - low).points;
  }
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
  if (!mount.is_on_wearer) return posed;
  return posed + (transforms.rigidly - posed) * (1 - transforms.arrived);
}

Capsule ColliderRig::placed(const MountedCapsule& capsule, const PoseTransforms& transforms) const {
  const auto& [ends, settings] = capsule;
  const Capsule change = follows_morphs_ && settings.limb
                             ? morph_change(*settings.limb, settings.part, transforms.pose,
                                            static_cast<float>(transforms.arrived))
                             : Capsule();
  const auto ball = [&](const Mount& end, const Vec3& shift, float radius) {
    const Matrix matrix = carrier(end, transforms);
    const double scale =
        std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
    return Vec4(transform_point(matrix, end.point + DVec3(shift)), std::max(radius, 0.0F) * scale);
  };
  const Vec4 from = ball(ends[0], change.from, settings.radii[0] + change.from_radius);
  const Vec4 to = ball(ends[1], change.to, settings.radii[1] + change.to_radius);
  return {from, to, from.w, to.w};
}

void ColliderRig::place_mesh(const BodyMesh& mesh, const PoseTransforms& transforms,
                             bool is_continued, std::span<MeshCollider> colliders) {
  Posture posture = mesh.skinner.posture(transforms.pose);
  transform_posture(transforms.from_world, posture);
  const Matrix main = posture.palette[mesh.main_entry];
  if (!mesh.corners.empty() && !overlap(bounds_of(transformed_points(main, mesh.corners)),
                                        {Vec3(-transforms.reach), Vec3(transforms.reach)})) {
    for (MeshCollider& each : colliders) each.move_to({}, is_continued);
    return;
  }
  const float facing = (glm::determinant(main) < 0) == mesh.is_bound_mirrored ? 1.0F : -1.0F;
  Shape skin;
  mesh.skinner.run(std::move(posture), Detail::kPositions, skin);
  for (std::size_t index = 0; index < colliders.size(); ++index) {
    const auto& [vertices, rest] = mesh.pieces[index];
    std::vector<Vec3> points(vertices.size());
    std::ranges::transform(vertices, points.begin(),
                           [&](Index vertex) { return skin.positions[vertex]; });
    // Scenery around the garment is a room, and cloth must not be taken to its outside.
    const bool is_room = mesh.is_scenery && overlap(bounds_of(points), {Vec3(0), Vec3(0)});
    colliders[index].set_facing(is_room ? 0 : facing);
    if (transforms.arrived < 1 && mesh.is_scenery) lower_seat(transforms, points);
    for (std::size_t i = 0; transforms.arrived < 1 && mesh.is_on_wearer && i < points.size(); ++i) {
      points[i] = glm::mix(transform_point(transforms.rigidly, rest[i]), DVec3(points[i]),
                           transforms.arrived);
    }
    colliders[index].move_to(std::move(points), is_continued);
  }
}

void ColliderRig::place(const PoseTransforms& transforms, bool is_continued,
                        Obstacles& obstacles) const {
  for (std::size_t i = 0; i < capsules_.size(); ++i) {
    move_to(placed(capsules_[i], transforms), is_continued, obstacles.capsules[i]);
  }
  for (std::size_t i = 0; i < planes_.size(); ++i) {
    const auto& [mount, normal] = planes_[i];
    const Matrix matrix = carrier(mount, transforms);
    move_to(
        Plane{transform_point(matrix, mount.point), unit_or(matrix * DVec4(normal, 0.0), normal)},
        is_continued, obstacles.planes[i]);
  }
  auto mesh_collider = obstacles.mesh_colliders.begin();
  for (const auto& [centre, size] : boxes_) {
    const Matrix matrix = carrier(centre, transforms);
    mesh_collider->set_facing(glm::determinant(matrix) < 0 ? -1.0F : 1.0F);
    (mesh_collider++)
        ->move_to(transformed_points(matrix, box_surface(centre.point, size).points), is_continued);
  }
  for (const BodyMesh& mesh : meshes_) {
    place_mesh(mesh, transforms, is_continued, {mesh_collider, mesh.pieces.size()});
    mesh_collider += std::ssize(mesh.pieces);
  }
}

}  // namespace clothbake
