#include "io/compat/core/tailor.h"

#include "core/garment/body_colliders.h"
#include "core/maps/welded_mesh.h"
#include "core/scene/levels.h"

namespace clothbake {

std::vector<ColliderSettings> fit_body(const Scene& scene,
                                       std::span<const SuggestedSettings> suggestions,
                                       double metres_per_unit) {
  ClothVertices cloth_vertices;
  for (const SuggestedSettings& suggested : suggestions) {
    for (const Index node : find_mesh_nodes(scene, std::array{suggested.mesh})) {
      const WeldedMesh welded = make_welded_mesh(scene, node, suggested.materials, metres_per_unit);
      const Index finest = levels_of(scene, node).front();
      // The body is taken from the finest LOD, where another LOD's vertex indices mean nothing.
      std::vector<bool>& is_worn = cloth_vertices[finest];
      is_worn.resize(vertex_count(mesh_of(scene, finest)), finest != node);
      for (const Triangle& triangle : triangles_where(welded, true)) {
        for (const Index vertex : triangle) {
          if (finest == node) is_worn[vertex] = true;
        }
      }
    }
  }
  return fit_capsules(scene, find_body(scene, cloth_vertices, metres_per_unit), metres_per_unit);
}

std::vector<SuggestedSettings> fit_garments(const Scene& scene, const std::string& name,
                                            double metres_per_unit, Warnings& warnings) {
  return suggest_settings(scene, find_loose_parts(scene, metres_per_unit), name, metres_per_unit,
                          warnings);
}

}  // namespace clothbake
