#include "io/fbx/import.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>

#include "core/base/names.h"
#include "core/maps/painted.h"
#include "io/fbx/describe_material.h"
#include "io/platform/isolated.h"
#include "io/platform/text_encoding.h"

namespace clothbake::fbx {
namespace {

/// Returns a copy of the file in which records are renamed to hide them from Assimp: all objects
/// but models, meshes, materials and textures, and links to second parents, which it would follow
/// round a cycle.
Bytes edition_for_assimp(const File& file, const Hierarchy& hierarchy) {
  Bytes bytes(file.bytes());
  const auto hide = [&](const Record& record) {
    if (record.name.empty()) return;
    bytes[static_cast<std::size_t>(record.name.data() - file.bytes().data())] = '_';
  };
  for (const Object& object : file.objects()) {
    const std::string_view type = object.record->name;
    const bool is_mesh = type == "Geometry" && object.kind == "Mesh";
    if (!is_mesh && type != "Model" && type != "Material" && type != "Video" &&
        !type.ends_with("Texture")) {
      hide(*object.record);
    }
  }
  for (Index node = 0; node < hierarchy.models.size(); ++node) {
    bool is_placed = node == 0;
    for (const Connection& each : hierarchy.models[node]->owners) {
      if (!hierarchy.node_of.contains(each.other) || !each.property.empty()) continue;
      const bool is_parent =
          !is_placed && hierarchy.node_of.at(each.other) == hierarchy.parents[node];
      if (!is_parent) hide(*each.record);
      is_placed = is_placed || is_parent;
    }
  }
  bytes.erase(0, bytes.size() - without_byte_order_mark(bytes).size());
  return bytes;
}

Json as_binary(ByteView bytes) { return Json::binary({bytes.begin(), bytes.end()}); }

template <class Item>
std::vector<Item> from_binary(const Json& binary) {
  const Json::binary_t& bytes = binary.get_binary();
  std::vector<Item> items(bytes.size() / sizeof(Item));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
  return items;
}

Json describe_mesh(const aiMesh& mesh) {
  std::vector<Triangle> triangles;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
  }
  Json json{{"corners", mesh.mNumVertices},
            {"material", mesh.mMaterialIndex},
            {"triangles", as_binary(bytes_of(triangles))}};
  const auto add = [&](const std::string& name, const auto& value_at) {
    std::vector<float> numbers;
    for (unsigned corner = 0; corner < mesh.mNumVertices; ++corner) {
      for (const float each : value_at(corner)) {
        numbers.push_back(std::isfinite(each) ? each : 0.0F);
      }
    }
    json["attributes"][name] = as_binary(bytes_of(numbers));
  };
  if (mesh.HasNormals()) {
    add("NORMAL", [&](unsigned i) {
      return std::array{mesh.mNormals[i].x, mesh.mNormals[i].y, mesh.mNormals[i].z};
    });
  }
  if (mesh.HasNormals() && mesh.HasTangentsAndBitangents()) {
    add("TANGENT", [&](unsigned i) {
      const aiVector3D& along = mesh.mTangents[i];
      const float sign = (mesh.mNormals[i] ^ along) * mesh.mBitangents[i] < 0 ? -1.0F : 1.0F;
      return std::array{along.x, along.y, along.z, sign};
    });
  }
  for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
    const aiVector3D* uvs = mesh.mTextureCoords[set];
    add(uv_name(set), [&](unsigned i) { return std::array{uvs[i].x, 1 - uvs[i].y}; });
  }
  for (unsigned set = 0; mesh.HasVertexColors(set); ++set) {
    const aiColor4D* rgba = mesh.mColors[set];
    add(colour_name(set), [&](unsigned i) {
      return std::array{rgba[i].r, rgba[i].g, rgba[i].b, rgba[i].a};
    });
  }
  return json;
}

Json run_assimp(ByteView file) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, true);
  const aiScene* scene =
      importer.ReadFileFromMemory(file.data(), file.size(), aiProcess_Triangulate, "fbx");
  if (scene == nullptr) {
    fail(Fault::kInput, "Assimp cannot read it ({}); export it again", importer.GetErrorString());
  }
  Json json;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    json["meshes"].push_back(describe_mesh(*mesh));
  }
  for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
    json["materials"].push_back(describe_material(*material, *scene));
  }
  for (const aiTexture* texture : std::span(scene->mTextures, scene->mNumTextures)) {
    const auto* bytes = static_cast<const char*>(static_cast<const void*>(texture->pcData));
    json["images"].push_back(as_binary({bytes, bytes == nullptr ? 0 : texture->mWidth}));
  }
  return json;
}

/// Assimp gives a vertex for each corner, in a mesh for each material, both in the order in which
/// it meets them. Returns the corners of each such mesh, given how many the first has.
std::vector<std::vector<Index>> split_as_assimp_does(const Geometry& geometry,
                                                     const Json& first_count) {
  const bool is_whole = first_count == geometry.corner_slots.size();
  std::map<Index, std::size_t> places;
  std::vector<std::vector<Index>> parts;
  for (Index corner = 0; corner < geometry.corner_slots.size(); ++corner) {
    const auto [place, is_new] =
        places.emplace(is_whole ? 0 : geometry.corner_slots[corner], parts.size());
    if (is_new) parts.emplace_back();
    parts[place->second].push_back(corner);
  }
  return parts;
}

/// Adds `mesh`, whose vertices are `own` among `count` corners. False if it does not fit them.
bool add_part(const Json& mesh, std::span<const Index> own, std::size_t count, Corners& corners) {
  if (member(mesh, "corners") != own.size()) return false;
  for (const Triangle& triangle : from_binary<Triangle>(mesh.at("triangles"))) {
    if (std::ranges::max(triangle) >= own.size()) return false;
    corners.triangles.push_back({own[triangle[0]], own[triangle[1]], own[triangle[2]]});
  }
  for (const auto& each : member(mesh, "attributes").items()) {
    const std::vector<float> values = from_binary<float>(each.value());
    const std::size_t channels = values.size() / own.size();
    auto attribute = std::ranges::find(corners.attributes, each.key(), &Attribute::name);
    if (attribute == corners.attributes.end()) {
      attribute = corners.attributes.insert(
          attribute, {each.key(), channels, std::vector(count * channels, 0.0F)});
    }
    for (std::size_t i = 0; i < own.size(); ++i) {
      std::copy_n(&values[i * channels], channels, &attribute->values[own[i] * channels]);
    }
  }
  return true;
}

}  // namespace

Import import_surfaces(const File& file, const Hierarchy& hierarchy,
                       const std::map<const Object*, Geometry>& geometries) {
  constexpr std::size_t kLeastSeconds = 30;
  constexpr std::size_t kBytesPerSecond = 200'000;
  Json json = Json::from_cbor(run_isolated(
      [&] {
        Bytes reply;
        Json::to_cbor(run_assimp(edition_for_assimp(file, hierarchy)), reply);
        return reply;
      },
      kLeastSeconds + file.bytes().size() / kBytesPerSecond));

  // Assimp lists meshes as it first meets them, depth first.
  Import import;
  std::size_t next = 0;
  for (const Object* model : hierarchy.models) {
    const std::vector<const Object*> slots = parts_of(*model, "Material");
    for (const Object* geometry : parts_of(*model, "Geometry", "Mesh")) {
      const Geometry& own = geometries.at(geometry);
      if (!import.meshes.try_emplace(geometry).second) continue;
      for (const std::vector<Index>& part :
           split_as_assimp_does(own, member(json["meshes"][next], "corners"))) {
        const Json& mesh = json["meshes"][next++];
        if (!add_part(mesh, part, own.corner_slots.size(), import.meshes[geometry])) {
          fail(Fault::kInput, "the polygons of mesh {} cannot be read; export it again",
               in_quotes(model->name));
        }
        const Index slot = own.corner_slots[part.front()];
        if (slot >= slots.size()) continue;
        import.materials[slots[slot]] = json["materials"][mesh["material"].get<std::size_t>()];
      }
    }
  }
  for (const Json& image : member(json, "images")) {
    import.embedded_images.emplace_back(bytes_of(image.get_binary()));
  }
  return import;
}

}  // namespace clothbake::fbx
