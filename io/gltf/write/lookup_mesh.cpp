#include "io/gltf/write/lookup_mesh.h"

#include "io/gltf/levels.h"
#include "io/gltf/write/write_header.h"
#include "io/gltf/write/write_materials.h"
#include "io/gltf/write/write_mesh.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {
namespace {

std::string uv_name(std::size_t set) { return fmt::format("TEXCOORD_{}", set); }

}  // namespace

std::size_t free_uv_set(const ExportContext& context) {
  std::size_t set = 1;
  for (const Index node : context.nodes) {
    while (find_attribute(mesh_of(context.scene, node), uv_name(set)) != nullptr) ++set;
  }
  return set;
}

std::vector<OutputFile> write_lookup_mesh(const ExportContext& context, const LookupMesh& mesh,
                                          Warnings& warnings) {
  Builder builder(mesh.path);
  write_materials(*context.source.document, builder, warnings);
  const std::size_t last_set = free_uv_set(context);
  std::span<const float> lookups = mesh.lookups;
  std::map<Index, std::size_t> written;
  for (std::size_t place = 0; place < context.nodes.size(); ++place) {
    const Index node = context.nodes[place];
    Json json = StillParts(context, node, mesh.mirrored[place], builder)
                    .with_shape(segments_of(mesh.layout, place), mesh.shape, 0.0F, builder);
    const std::vector<Primitive>& primitives = mesh_of(context.scene, node).primitives;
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
    Json holder{{"name", context.scene.nodes[node].name}, {"mesh", number}};
    copy_visibility(context.scene.nodes[node], holder);
    written[node] = builder.add("nodes", std::move(holder));
  }
  builder.json()["scenes"][0]["nodes"] =
      write_levels(context.scene, written, builder.json()["nodes"]);
  write_header(context.source, builder.json());
  return builder.finish();
}

}  // namespace clothbake::gltf
