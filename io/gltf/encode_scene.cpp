#include "io/gltf/encode_scene.h"

#include <algorithm>

#include "core/base/numbers.h"
#include "io/gltf/constants.h"
#include "io/gltf/write_extensions.h"
#include "io/gltf/write_mesh.h"
#include "io/gltf/write_nodes.h"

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

/// A glTF has no vertices without weights, so those go with the node, made a joint for the purpose.
std::uint16_t joint_for_node(Index node, Skin& skin) {
  skin.joints.push_back(node);
  skin.inverse_bind_matrices.emplace_back(1.0);
  return static_cast<std::uint16_t>(skin.joints.size() - 1);
}

void add_influences(const Mesh& mesh, const Primitive& primitive,
                    const std::function<std::uint16_t()>& spare_joint, Assembler& out,
                    Json& attributes) {
  for (std::size_t set = 0;
       set * kInfluencesPerSet < std::max<std::size_t>(mesh.influences_per_vertex, 1); ++set) {
    std::vector<std::uint16_t> joints(primitive.vertex_count * kInfluencesPerSet, 0);
    std::vector<float> weights(joints.size(), 0.0F);
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const auto own = influences_of(mesh, primitive.first_vertex + i / kInfluencesPerSet);
      const std::size_t place = set * kInfluencesPerSet + i % kInfluencesPerSet;
      if (place < own.size() && own[place].weight > 0) {
        joints[i] = static_cast<std::uint16_t>(own[place].joint);
        weights[i] = own[place].weight;
      } else if (place == 0 &&
                 std::ranges::none_of(own, [](const Influence& each) { return each.weight > 0; })) {
        joints[i] = spare_joint();
        weights[i] = 1.0F;
      }
    }
    attributes[fmt::format("JOINTS_{}", set)] =
        out.add_accessor(describe(kUnsignedShort, "VEC4", primitive.vertex_count), bytes_of(joints),
                         {{"target", kVertexData}});
    attributes[fmt::format("WEIGHTS_{}", set)] = out.add_floats(weights, kInfluencesPerSet);
  }
}

Json primitive_json(const Mesh& mesh, const Primitive& primitive, Assembler& out) {
  Json json;
  std::vector<Index> indices;
  for (const Triangle& triangle : triangles_of(mesh, primitive)) {
    for (const Index corner : triangle) indices.push_back(corner - primitive.first_vertex);
  }
  if (indices.empty()) json["mode"] = TINYGLTF_MODE_POINTS;
  if (!indices.empty()) json["indices"] = out.add_indices(indices);
  json["attributes"] = add_shape(mesh, primitive, mesh.shape, false, out);
  for (const Attribute& attribute : mesh.attributes) {
    json["attributes"][attribute.alias.empty() ? attribute.name : attribute.alias] =
        add_painted(attribute, primitive, out);
  }
  const std::vector<Vec3> still(mesh.morph_targets.empty() ? 0 : primitive.vertex_count, Vec3(0));
  for (const auto& [positions, normals, tangents] : mesh.morph_targets) {
    Json& target = json["targets"].emplace_back();
    target["POSITION"] = out.add_vectors(
        positions.empty() ? std::span(still) : vertices_of(positions, primitive), true);
    if (!normals.empty()) {
      target["NORMAL"] = out.add_vectors(vertices_of(normals, primitive), false);
    }
  }
  return json;
}

void add_mesh(const Scene& scene, Index index, const Dressing& dressing, std::vector<Skin>& skins,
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
    if (const auto material = dressing.materials[node.mesh][i]) primitive["material"] = *material;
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

std::shared_ptr<const Document> encode_scene(const Scene& scene, Dressing dressing,
                                             const Path& path, const Confinement& confinement) {
  MemoryAssembler out;
  Json& json = out.json() = std::move(dressing.json);
  json["asset"] = asset_json();
  add_nodes(scene, out);
  std::vector<Skin> skins = scene.skins;
  for (const Index node : scene.mesh_nodes) add_mesh(scene, node, dressing, skins, out);
  for (const Skin& skin : skins) add_skin(skin, out);
  for (const Clip& clip : scene.clips) {
    Json animation{{"name", clip.name}};
    add_channels(clip, out, animation);
    if (animation.contains("channels")) out.add("animations", std::move(animation));
  }
  declare_extensions({}, json);

  const auto document =
      std::make_shared<Document>(Document{.path = path,
                                          .confinement = confinement,
                                          .is_converted = true,
                                          .loose_images = std::move(dressing.loose_images)});
  const ByteView buffer = document->storage.emplace_back(out.take_buffer());
  json["buffers"][0]["byteLength"] = buffer.size();
  document->json = std::move(json);
  load_document(buffer, *document);
  return document;
}

}  // namespace clothbake::gltf
