#include "core/analysis/look_obstacle.h"

#include <utility>

namespace clothbake {

LookObstacle::LookObstacle(const Scene& scene, Index node, std::span<const Vec3> bind,
                           std::span<const Triangle> triangles)
    : node_(node),
      skinner_(scene, node, mesh_of(scene, node)),
      plain_{{}, TriangleTree(bind, triangles)},
      drawn_(plain_) {}

void LookObstacle::pose(const Take& take, const Frame& frame) {
  const std::pair now(&take, frame.time);
  if (std::exchange(posed_at_, now) == now) return;
  const auto move_to = [](std::vector<Vec3> points, Posed& posed) {
    posed.points = std::move(points);
    posed.tree.refit(posed.points);
    posed.bounds = bounds_of(posed.points);
  };
  Shape skin;
  skinner_.run(skinner_.posture(*frame.pose), Detail::kPositions, skin);
  move_to(std::move(skin.positions), plain_);
  const auto baked = std::ranges::find(frame.meshes, node_, &BakedMesh::node);
  is_baked_ = baked != frame.meshes.end() && !baked->shape.positions.empty();
  if (is_baked_) move_to(baked->shape.positions, drawn_);
}

}  // namespace clothbake
