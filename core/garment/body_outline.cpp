#include "core/garment/body_outline.h"

#include "core/geometry/enclose.h"
#include "core/scene/bones.h"
#include "core/skin/palette.h"

namespace clothbake {

BodyOutline make_body_outline(const Scene& scene, std::span<const BodyPart> body) {
  BodyOutline outline;
  for (const BodyPart* part : wearer_parts(scene, body)) {
    include(outline.bounds, bounds_of(part->surface.points));
    const Mesh& mesh = mesh_of(scene, part->node);
    const std::size_t entries = palette_nodes(scene, part->node).size();
    std::map<Index, std::vector<Vec3>> points_of_entry;
    for (const Index vertex : part->vertices) {
      points_of_entry[main_entry(mesh, entries, vertex)].push_back(mesh.shape.positions[vertex]);
    }
    for (const auto& [entry, points] : points_of_entry) {
      outline.parts.push_back({part->node, entry, outermost(points)});
    }
  }
  return outline;
}

BodyOutlines make_body_outlines(const Scene& scene, std::span<const BodyPart> body) {
  const std::vector<Index> rig_of = rig_labels(scene);
  std::map<Index, std::vector<BodyPart>> parts_of_rig;
  for (const BodyPart* part : wearer_parts(scene, body)) {
    parts_of_rig[rig_of[part->node]].push_back(*part);
  }
  BodyOutlines outlines(scene.nodes.size(),
                        std::make_shared<BodyOutline>(make_body_outline(scene, body)));
  for (const auto& [rig, parts] : parts_of_rig) {
    if (parts_of_rig.size() == 1) break;
    const auto own = std::make_shared<BodyOutline>(make_body_outline(scene, parts));
    for (Index node = 0; node < outlines.size(); ++node) {
      if (rig_of[node] == rig) outlines[node] = own;
    }
  }
  return outlines;
}

double lowest_point(const Scene& scene, const BodyOutline& outline, const Pose& pose) {
  double lowest = std::numeric_limits<double>::infinity();
  for (const auto& [node, entry, points] : outline.parts) {
    const Matrix matrix = palette_entry(scene, node, pose, entry);
    for (const Vec3& point : points) lowest = std::min(lowest, transform_point(matrix, point).y);
  }
  return lowest;
}

}  // namespace clothbake
