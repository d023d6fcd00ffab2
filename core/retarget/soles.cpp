#include "core/retarget/soles.h"

#include <glm/matrix.hpp>

#include "core/geometry/enclose.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

// Shares of the leg's length, for a skeleton that ends at the ankles.
constexpr double kAnkleHeight = 0.09;
constexpr double kFootLength = 0.17;

}  // namespace

Soles::Soles(const Humanoid& humanoid, const RestPose& rest) {
  for (std::size_t side = 0; side < 2; ++side) {
    const Index foot = humanoid.bones.at(kSides[side] + "Foot");
    points_[side] = from_meshes(humanoid, rest, foot);
    if (points_[side].empty()) points_[side] = from_bones(humanoid, rest, foot);
  }
}

double Soles::lowest(std::size_t side, std::span<const Matrix> pose, const DVec3& up) const {
  double least = kDoubleInfinity;
  for (const auto& [node, place] : points_[side]) {
    least = std::min(least, glm::dot(transform_point(pose[node], place), up));
  }
  return least;
}

std::vector<Soles::Point> Soles::from_meshes(const Humanoid& humanoid, const RestPose& rest,
                                             Index foot) {
  const Scene& scene = *humanoid.skeleton.scene;
  const Pose pose{rest.world};
  std::map<Index, std::vector<Vec3>> carried;
  for (const Index node : scene.mesh_nodes) {
    const Mesh& mesh = mesh_of(scene, node);
    std::vector<Index> bones = palette_nodes(scene, node);
    for (Index& bone : bones) bone = is_at_or_under(scene, bone, foot) ? bone : kNoIndex;
    const Palette palette = palette_of(scene, node, pose);
    for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
      const Index entry = main_entry(mesh, bones.size(), vertex);
      if (bones[entry] == kNoIndex) continue;
      const DVec3 place = transform_point(palette[entry], mesh.shape.positions[vertex]);
      carried[bones[entry]].emplace_back(glm::conjugate(rest.facing) * place);
    }
  }
  std::vector<Point> points;
  for (const auto& [bone, places] : carried) {
    for (const Vec3& place : outermost(places)) {
      points.push_back(
          {bone, transform_point(glm::inverse(rest.world[bone]), rest.facing * DVec3(place))});
    }
  }
  return points;
}

std::vector<Soles::Point> Soles::from_bones(const Humanoid& humanoid, const RestPose& rest,
                                            Index foot) {
  const DVec3 ankle(rest.world[foot][3]);
  const double leg = leg_length(humanoid.bones, rest.world);
  std::vector<Point> points;  // At first from the ankle, in the T-pose.
  double depth = 0.0;
  for (const Index bone : humanoid.skeleton.bones) {
    if (!is_at_or_under(*humanoid.skeleton.scene, bone, foot)) continue;
    points.push_back({bone, rest.to_t_pose[foot] * (DVec3(rest.world[bone][3]) - ankle)});
    depth = std::max(depth, -points.back().place.y);
  }
  if (points.size() < 2) {
    points = {{foot, DVec3(0)}, {foot, {0, 0, kFootLength * leg}}};
    depth = kAnkleHeight * leg;
  }
  for (auto& [bone, place] : points) {
    const DVec3 under = glm::conjugate(rest.to_t_pose[foot]) * DVec3(place.x, -depth, place.z);
    place = transform_point(glm::inverse(rest.world[bone]), ankle + under);
  }
  return points;
}

}  // namespace clothbake
