#include "io/gltf/lookup_mesh.h"

#include "io/gltf/levels.h"
#include "io/gltf/write_header.h"
#include "io/gltf/write_materials.h"
#include "io/gltf/write_mesh.h"

namespace clothbake::gltf {
namespace {

std::string uv_name(std::size_t set) { return fmt::format("TEXCOORD_{}", set); }

}  // namespace

std::size_t free_uv_set(const SinkRequest& request) {
  std::size_t set = 1;
  for (const Index node : request.nodes) {
    while (find_attribute(mesh_of(request.scene, node), uv_name(set)) != nullptr) ++set;
  }
  return set;
}

std::vector<OutputFile> write_lookup_mesh(const SinkRequest& request, const LookupMesh& mesh,
                                          Warnings& warnings) {
  Builder builder(mesh.path);
  write_materials(*request.source.document, builder, warnings);
  const std::size_t last_set = free_uv_set(request);
  std::span<const float> lookups = mesh.lookups;
  std::map<Index, std::size_t> written;
  for (std::size_t place = 0; place < request.nodes.size(); ++place) {
    const Index node = request.nodes[place];
    Json json = StillParts(request, node, mesh.mirrored[place], builder)
                    .with_shape(segments_of(mesh.layout, place), mesh.shape, 0.0F, builder);
    const std::vector<Primitive>& primitives = mesh_of(request.scene, node).primitives;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      const std::size_t count = std::size_t{2} * primitives[i].vertex_count;
      if (count == 0) continue;
      const std::size_t accessor = builder.add_floats(lookups.first(count), 2);
      lookups = lookups.subspan(count);
      // glTF allows no gap among the sets.
      for (std::size_t set = 0; set <= last_set; ++set) {
        json["primitives"][i]["attributes"].emplace(uv_name(set), accessor);
      }
    }
    drop_empty(json);
    const std::size_t number = builder.add("meshes", std::move(json));
    written[node] =
        builder.add("nodes", {{"name", request.scene.nodes[node].name}, {"mesh", number}});
  }
  builder.json()["scenes"][0]["nodes"] =
      write_levels(request.scene, written, builder.json()["nodes"]);
  write_header(request.source, builder.json());
  return builder.finish();
}

}  // namespace clothbake::gltf
