#include "io/gltf/write/encode_scene.h"

#include <algorithm>

#include "io/gltf/constants.h"
#include "io/gltf/write/encode_primitive.h"
#include "io/gltf/write/memory_assembler.h"
#include "io/gltf/write/write_extensions.h"
#include "io/gltf/write/write_materials.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {
namespace {

/// Adds the mesh's node to the skin as a joint, and returns its index. Vertices without weights are
/// bound to it, since glTF allows no such vertices in a skinned mesh.
std::uint16_t joint_for_node(Index node, Skin& skin) {
  skin.joints.push_back(node);
  skin.inverse_bind_matrices.emplace_back(1.0);
  return static_cast<std::uint16_t>(skin.joints.size() - 1);
}

void add_mesh(const Scene& scene, Index index,
              std::span<const std::optional<std::size_t>> materials, std::vector<Skin>& skins,
              Assembler& out) {
  const Node& node = scene.nodes[index];
  const Mesh& mesh = scene.meshes[node.mesh];
  std::optional<std::uint16_t> spare;
  const auto spare_joint = [&] {
    if (!spare) spare = joint_for_node(index, skins[node.skin]);
    return *spare;
  };
  Json json{{"name", node.name}};
  for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
    Json& primitive = json["primitives"][i] = primitive_json(mesh, mesh.primitives[i], out);
    if (const auto material = materials[i]) {
      primitive["material"] = *material;
    }
    if (node.skin == kNoIndex) continue;
    add_influences(mesh, mesh.primitives[i], spare_joint, out, primitive["attributes"]);
  }
  if (!mesh.morph_targets.empty()) {
    json["weights"] = node.morph_weights;
    json["extras"]["targetNames"] = mesh.morph_names;
  }
  out.json()["meshes"][node.mesh] = std::move(json);
}

void add_skin(const Skin& skin, Assembler& out) { out.add("skins", skin_json(skin, out)); }

void add_nodes(const Scene& scene, Assembler& out) {
  for (const Node& node : scene.nodes) {
    Json json = node_json(node.name, node.transform);
    if (node.mesh != kNoIndex) json["mesh"] = node.mesh;
    if (node.skin != kNoIndex) json["skin"] = node.skin;
    out.add("nodes", std::move(json));
  }
  Json& json = out.json();
  json["scene"] = 0;
  for (Index node = 0; node < scene.nodes.size(); ++node) {
    const Index parent = scene.nodes[node].parent;
    (parent == kNoIndex ? json["scenes"][0]["nodes"] : json["nodes"][parent]["children"])
        .push_back(node);
  }
}

/// Lists the extensions that `json` has come to use, and keeps those that it listed.
void declare_added_extensions(Json& json) {
  std::set<Json> used(member(json, "extensionsUsed").begin(), member(json, "extensionsUsed").end());
  declare_extensions({}, json);
  used.insert(member(json, "extensionsUsed").begin(), member(json, "extensionsUsed").end());
  if (!used.empty()) json["extensionsUsed"] = used;
}

}  // namespace

std::shared_ptr<const Document> with_bound_meshes(const std::shared_ptr<const Document>& base,
                                                  const Scene& scene,
                                                  std::span<const BoundMesh> meshes,
                                                  const Document& source) {
  MemoryAssembler out;
  Json& json = out.json() = base->json;
  const bool is_own = &source == base.get();
  const std::size_t first_material = is_own ? 0 : member(json, "materials").size();
  if (!is_own) append_materials(source, base->path, out);
  std::vector<Skin> skins = scene.skins;
  for (const auto& [index, source_mesh] : meshes) {
    const Node& node = scene.nodes[index];
    while (json["nodes"].size() < index) add_helper(scene, out);
    if (json["nodes"].size() == index) {
      out.add("nodes", node_json(node.name, node.transform));
      if (scene.source_scene != kNoIndex) {
        json["scenes"][scene.source_scene]["nodes"].push_back(index);
      }
    }
    json["nodes"][index].update({{"mesh", node.mesh}, {"skin", node.skin}});
    std::vector<std::optional<std::size_t>> materials;
    for (const tinygltf::Primitive& primitive : source.model.meshes[source_mesh].primitives) {
      materials.push_back(
          primitive.material < 0
              ? std::nullopt
              : std::optional(first_material + static_cast<std::size_t>(primitive.material)));
    }
    add_mesh(scene, index, materials, skins, out);
  }
  while (member(json, "skins").size() < skins.size()) {
    add_skin(skins[member(json, "skins").size()], out);
  }
  declare_added_extensions(json);
  out.close();
  return extended_document(base, std::move(json), out.take_buffer());
}

std::shared_ptr<const Document> encode_scene(const Scene& scene, MaterialSet material_set,
                                             const Path& path, const AllowedPaths& allowed_paths) {
  MemoryAssembler out;
  Json& json = out.json() = std::move(material_set.json);
  json["asset"] = asset_json();
  add_nodes(scene, out);
  std::vector<Skin> skins = scene.skins;
  for (const Index node : scene.mesh_nodes) {
    add_mesh(scene, node, material_set.materials[scene.nodes[node].mesh], skins, out);
  }
  for (const Skin& skin : skins) add_skin(skin, out);
  for (const Clip& clip : scene.clips) {
    Json animation{{"name", clip.name}};
    add_channels(clip, out, animation);
    if (animation.contains("channels")) out.add("animations", std::move(animation));
  }
  declare_extensions({}, json);
  out.close();

  const auto document =
      std::make_shared<Document>(Document{.path = path,
                                          .allowed_paths = allowed_paths,
                                          .is_converted = true,
                                          .loose_images = std::move(material_set.loose_images)});
  const ByteView buffer = document->storage.emplace_back(out.take_buffer());
  document->json = std::move(json);
  load_document(buffer, *document);
  return document;
}

}  // namespace clothbake::gltf
