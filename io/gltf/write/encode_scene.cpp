#include "io/gltf/write/encode_scene.h"

#include <algorithm>

#include "core/base/numbers.h"
#include "io/gltf/constants.h"
#include "io/gltf/write/encode_primitive.h"
#include "io/gltf/write/write_extensions.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {
namespace {

class MemoryAssembler : public Assembler {
 public:
  std::size_t append(ByteView bytes) override {
    const std::size_t start = buffer_.size();
    buffer_.append(bytes).resize((buffer_.size() + 3) / 4 * 4);
    return start;
  }

  Bytes take_buffer() { return std::move(buffer_); }

 private:
  Bytes buffer_;
};

/// Adds the mesh's node to the skin as a joint, and returns its index. Vertices without weights are
/// bound to it, since glTF allows no such vertices in a skinned mesh.
std::uint16_t joint_for_node(Index node, Skin& skin) {
  skin.joints.push_back(node);
  skin.inverse_bind_matrices.emplace_back(1.0);
  return static_cast<std::uint16_t>(skin.joints.size() - 1);
}

void add_mesh(const Scene& scene, Index index, const MaterialSet& material_set,
              std::vector<Skin>& skins, Assembler& out) {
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
    if (const auto material = material_set.materials[node.mesh][i]) {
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

void add_skin(const Skin& skin, Assembler& out) {
  std::vector<float> numbers;
  for (const Matrix& matrix : skin.inverse_bind_matrices) {
    for (int column = 0; column < 4; ++column) {
      for (int row = 0; row < 3; ++row) numbers.push_back(to_float(matrix[column][row]));
      numbers.push_back(column == 3 ? 1.0F : 0.0F);
    }
  }
  const std::size_t matrices =
      out.add_accessor(describe(kFloat, "MAT4", skin.joints.size()), bytes_of(numbers));
  out.add("skins", {{"joints", skin.joints}, {"inverseBindMatrices", matrices}});
}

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

}  // namespace

std::shared_ptr<const Document> encode_scene(const Scene& scene, MaterialSet material_set,
                                             const Path& path, const AllowedPaths& allowed_paths) {
  MemoryAssembler out;
  Json& json = out.json() = std::move(material_set.json);
  json["asset"] = asset_json();
  add_nodes(scene, out);
  std::vector<Skin> skins = scene.skins;
  for (const Index node : scene.mesh_nodes) add_mesh(scene, node, material_set, skins, out);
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
