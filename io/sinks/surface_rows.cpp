#include "io/sinks/surface_rows.h"

#include "core/geometry/surface.h"
#include "core/scene/faces.h"
#include "core/scene/levels.h"
#include "core/scene/listing.h"

namespace clothbake {
namespace {

/// Copies the mesh's normals, and computes those that a primitive lacks: such a mesh has normals
/// everywhere or nowhere.
void complete_normals(const Mesh& mesh, const BakedMesh& baked, std::span<Vec3> normals) {
  std::ranges::copy(baked.shape.normals, normals.begin());
  for (const Primitive& primitive : mesh.primitives) {
    if (primitive.has_normals) continue;
    const Row own = point_normals(baked.shape.positions, triangles_of(mesh, primitive));
    std::ranges::transform(vertices_of(own, primitive), vertices_of(normals, primitive).begin(),
                           [&](const Vec3& each) { return baked.mirrored ? -each : each; });
  }
}

}  // namespace

ExportContext in_output_units(ExportContext context) {
  context.metres_per_unit = context.packing.output_unit.value_or(context.metres_per_unit);
  return context;
}

bool is_invisible(const ExportContext& context, Index node) {
  if (context.scene.nodes[node].is_hidden) return true;
  const auto declares_it = [&](const LevelGroup& group) {
    return group.is_declared && std::ranges::count(group.nodes, node) > 0;
  };
  return std::ranges::any_of(context.scene.level_groups, declares_it) &&
         std::ranges::count(finest_levels(context.scene, context.nodes), node) == 0;
}

std::vector<float> upward_uvs(const Mesh& mesh, std::size_t set) {
  std::vector<float> numbers;
  for (const glm::vec2& uv : transformed_uvs(mesh, set, UvTransforms::kAll)) {
    numbers.insert(numbers.end(), {uv.x, 1 - uv.y});
  }
  return numbers;
}

SurfaceRows::SurfaceRows(const ExportContext& context)
    : scene_(context.scene),
      points_(context.scene, context.nodes, Space::kWorld),
      layout_{.nodes = {context.nodes.begin(), context.nodes.end()}},
      scale_(
          static_cast<float>(context.metres_per_unit / in_output_units(context).metres_per_unit)) {
  for (std::size_t i = 0; i < layout_.nodes.size(); ++i) {
    const Mesh& mesh = mesh_of(scene_, layout_.nodes[i]);
    add_segment(layout_, {.mesh = i, .count = listed_count(mesh)});
    if (!context.packing.has_normals || mesh.shape.normals.empty()) continue;
    add_segment(layout_, {.mesh = i, .quantity = Quantity::kNormal, .count = vertex_count(mesh)});
  }
}

void SurfaceRows::gather(const Frame& frame, Row& row) {
  while (mirrored_.size() < frame.meshes.size()) {
    mirrored_.push_back(frame.meshes[mirrored_.size()].mirrored);
  }
  row.resize(layout_.width);
  for (const Segment& segment : layout_.segments) {
    const BakedMesh& mesh = frame.meshes[segment.mesh];
    if (is_direction(segment)) {
      complete_normals(mesh_of(scene_, mesh.node), mesh, part_of(row, segment));
    } else {
      std::ranges::transform(points_.points(frame, segment.mesh), part_of(row, segment).begin(),
                             [&](const Vec3& each) { return each * scale_; });
    }
  }
}

}  // namespace clothbake
