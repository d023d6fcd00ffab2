#include "core/binding/wearer.h"

#include <glm/matrix.hpp>
#include <set>

#include "core/autosetup/loose_parts.h"
#include "core/binding/missing_skin.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/winding.h"
#include "core/retarget/humanoid.h"
#include "core/scene/bones.h"
#include "core/skin/bind_shape.h"
#include "core/skin/skinner.h"

namespace clothbake {
namespace {

/// Gives the points of the mesh at `node` their posed places and their weights.
void add_skin(const Scene& scene, Index node, std::span<const Index> points, double metres_per_unit,
              WearerBody& wearer) {
  const Mesh& mesh = mesh_of(scene, node);
  const Skinner skinner(scene, node, mesh);
  Posture posture = skinner.posture(wearer.pose);
  transform_posture(uniform_scale(metres_per_unit), posture);
  Shape posed;
  skinner.run(std::move(posture), Detail::kPositions, posed);
  std::vector<Index> bones = palette_nodes(scene, node);
  const Index carrier = carrying_joint(scene, joint_flags(scene), node);
  if (carrier != kNoIndex) bones.back() = carrier;
  for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
    NodeWeights& own = wearer.weights[points[vertex]];
    if (!own.empty()) continue;
    wearer.surface.points[points[vertex]] = posed.positions[vertex];
    for_each_influence(mesh, bones.size(), vertex, [&](Index entry, float weight) {
      own.push_back({bones[entry], weight});
    });
  }
}

std::vector<Index> bones_of_skin(const WearerBody& wearer) {
  std::set<Index> bones;
  for (const NodeWeights& own : wearer.weights) {
    for (const Influence& each : own) bones.insert(each.joint);
  }
  return {bones.begin(), bones.end()};
}

void add_limbs(const Scene& scene, const CharacterSurface& character, const BodyLandmarks& body,
               double metres_per_unit, WearerBody& wearer) {
  std::vector<Matrix> from_bind = bind_pose(scene);
  for (std::size_t node = 0; node < from_bind.size(); ++node) {
    from_bind[node] = uniform_scale(metres_per_unit) * wearer.pose.world[node] *
                      glm::inverse(uniform_scale(metres_per_unit) * from_bind[node]);
  }
  wearer.region_at = body.region_at;
  for (Index point = 0; point < wearer.limb_at.size(); ++point) {
    const Vec3& place = character.surface.points[point];
    if (character.bone_at[point] == kNoIndex) continue;
    LimbPlace limb;
    if (is_of_arm(body.region_at[point]) && !body.arms.empty()) {
      const BodyAxis& arm = arm_beside(body, place);
      limb = {centre_beside(arm, place), arm.direction};
    } else {
      std::array centres{centre_beside(body.legs[0], place), centre_beside(body.legs[1], place)};
      if (glm::distance(centres[1], place) < glm::distance(centres[0], place)) {
        std::swap(centres[0], centres[1]);
      }
      limb = {centres[0], centres[1] - centres[0]};
    }
    const Matrix& move = from_bind[character.bone_at[point]];
    wearer.limb_at[point] = {transform_point(move, limb.centre), move * DVec4(limb.way, 0)};
  }
}

/// Sets the wearer's `human` and `joints`, if its bones are those of one of `humanoids`.
void add_joints(std::span<const Humanoid> humanoids, double metres_per_unit, WearerBody& wearer) {
  const std::vector<Index> bones = bones_of_skin(wearer);
  for (const Humanoid& each : humanoids) {
    if (std::ranges::find_first_of(each.skeleton.bones, bones) != each.skeleton.bones.end()) {
      wearer.human = each.bones;
    }
  }
  for (const auto& [name, node] : wearer.human) {
    wearer.joints[name] = DVec3(wearer.pose.world[node][3]) * metres_per_unit;
  }
}

/// Completes a wearer whose skin has been gathered.
void finish_wearer(WearerBody& wearer) {
  auto& [points, triangles] = wearer.surface;
  wearer.is_open.assign(points.size(), false);
  for (const Edge& edge : find_edges(wearer.surface)) {
    if (edge.right == kNoIndex) wearer.is_open[edge.a] = wearer.is_open[edge.b] = true;
  }
  wearer.tree = std::make_unique<TriangleTree>(points, triangles);
  if (add_missing_skin(wearer)) wearer.tree = std::make_unique<TriangleTree>(points, triangles);
  wearer.normals = point_normals(points, triangles);
  wearer.bones = bones_of_skin(wearer);
}

WearerBody make_wearer(const Scene& scene, std::span<const Index> nodes, const Pose& pose,
                       const std::map<Index, LooseParts>& loose, double metres_per_unit) {
  const CharacterSurface character = make_character_surface(scene, nodes, metres_per_unit);
  const std::size_t count = character.surface.points.size();
  WearerBody wearer{.pose = pose, .surface = character.surface};
  if (wearer.surface.triangles.empty()) return wearer;
  wearer.weights.resize(count);
  wearer.region_at.resize(count, BodyRegion::kTrunk);
  wearer.limb_at.resize(count);
  std::vector<bool> is_loose(count, false);
  for (const auto& [node, points] : character.points_of_node) {
    add_skin(scene, node, points, metres_per_unit, wearer);
    const LooseParts& parts = loose.at(node);
    for (std::size_t vertex = 0; vertex < points.size() && parts.body_height > 0; ++vertex) {
      if (parts.is_sure && parts.distances[vertex] > 0) is_loose[points[vertex]] = true;
    }
  }
  const Bounds bounds = bounds_of(character.surface.points);
  wearer.height = (bounds.max - bounds.min)[longest_axis(bounds)];
  if (const std::optional<BodyLandmarks> body = find_landmarks(scene, character, metres_per_unit)) {
    wearer.height = body->height;
    add_limbs(scene, character, *body, metres_per_unit, wearer);
  }
  std::vector<Triangle>& triangles = wearer.surface.triangles;
  if (fullness(wearer.surface) < 0) turn_over(triangles);
  std::erase_if(triangles, [&](const Triangle& each) {
    return is_loose[each[0]] && is_loose[each[1]] && is_loose[each[2]];
  });
  return wearer;
}

}  // namespace

Pose pose_of_binding(const Scene& scene) {
  return {bind_pose(scene), stored_pose(scene).morph_weights};
}

std::vector<WearerBody> find_wearers(const Scene& scene, const Pose& pose, double metres_per_unit) {
  const std::map<Index, LooseParts> loose = find_loose_parts(scene, metres_per_unit);
  const std::vector<std::vector<Index>> characters = find_characters(scene);
  const std::vector<Humanoid> humanoids = find_humanoids(scene);
  std::vector<WearerBody> wearers;
  for (const std::vector<Index>& nodes : characters) {
    if (characters.size() > 1 && skin_carrying(scene, nodes.front()) == kNoIndex) continue;
    WearerBody wearer = make_wearer(scene, nodes, pose, loose, metres_per_unit);
    if (wearer.surface.triangles.empty() || !std::isnormal(wearer.height)) continue;
    add_joints(humanoids, metres_per_unit, wearer);
    finish_wearer(wearer);
    wearers.push_back(std::move(wearer));
  }
  return wearers;
}

float depth_in_body(const WearerBody& wearer, const SurfacePoint& nearest, const Vec3& place) {
  const Vec3 way = value_at(nearest, wearer.surface.points) - place;
  const float depth = glm::dot(way, unit_or(value_at(nearest, wearer.normals), Vec3(0)));
  float openness = 0.0F;
  for (int i = 0; i < 3; ++i) {
    if (wearer.is_open[nearest.corners[static_cast<std::size_t>(i)]]) {
      openness += nearest.weights[i];
    }
  }
  return depth > 0.7F * nearest.distance && openness < 0.99F ? depth : 0;
}

}  // namespace clothbake
