#include "io/fbx/meshes.h"

#include <algorithm>

#include "io/model/polygon_mesh.h"

namespace clothbake::fbx {

Mesh build_mesh(const Object& model, const Geometry& geometry, const Corners& corners,
                Materials& materials, Budget& budget) {
  std::size_t channels = 8;
  for (const Attribute& attribute : corners.attributes) channels += attribute.channels;
  budget.spend(geometry.points.size() + geometry.corner_points.size(), channels * sizeof(float));

  const std::vector<const Object*> slots = parts_of(model, "Material");
  std::map<Index, std::vector<Triangle>> by_slot;
  for (const Triangle& triangle : corners.triangles) {
    const Index slot = geometry.corner_slots[triangle[0]];
    by_slot[slot < slots.size() ? slot : 0].push_back(triangle);
  }
  if (by_slot.empty()) by_slot[kNoIndex];

  using MaterialIndex = std::optional<std::size_t>;
  std::vector<MaterialTriangles> parts;
  std::vector<MaterialIndex> indices;
  std::size_t uv_sets = 0;
  for (auto& [slot, triangles] : by_slot) {
    const MaterialIndex index =
        slot < slots.size() ? MaterialIndex(materials.add(*slots[slot])) : std::nullopt;
    parts.push_back({index ? materials.name(*index) : "", std::move(triangles)});
    if (index) uv_sets = std::max(uv_sets, materials.uv_sets(*index));
    indices.push_back(index);
  }
  materials.material_set().materials.push_back(std::move(indices));
  return make_polygon_mesh({geometry.points, geometry.corner_points, corners.attributes,
                            geometry.colours, geometry.polygon_sizes},
                           parts, uv_sets);
}

}  // namespace clothbake::fbx
