#include "io/viewer/mesh_packets.h"

#include "core/maps/painted.h"
#include "core/scene/levels.h"
#include "io/gltf/read/images.h"

namespace clothbake {

Json surface_json(const Scene& scene, Index node, PacketWriter& packet) {
  const Mesh& mesh = mesh_of(scene, node);
  Json json{{"node", node},
            {"name", scene.nodes[node].name},
            {"mesh", scene.nodes[node].mesh},
            {"finest", levels_of(scene, node).front()},
            {"isHidden", scene.nodes[node].is_hidden},
            {"triangles", packet.add("Uint32", mesh.triangles)},
            {"primitives", Json::array()},
            {"attributes", Json::object()}};
  const Attribute* colours = find_attribute(mesh, "COLOR_0");
  for (const Primitive& each : mesh.primitives) {
    json["primitives"].push_back(
        {{"firstTriangle", each.first_triangle},
         {"triangles", each.triangle_count},
         {"material", each.material},
         {"hasColours", colours != nullptr && colours->in_primitive[json["primitives"].size()]}});
  }
  for (const auto& [own, name] :
       {std::pair{"uv", "TEXCOORD_0"}, {"uv1", "TEXCOORD_1"}, {"color", "COLOR_0"}}) {
    if (const Attribute* found = find_attribute(mesh, name)) {
      json["attributes"][own] = {{"values", packet.add("Float32", found->values)},
                                 {"channels", found->channels}};
    }
  }
  return json;
}

Json materials_json(const Character& character, PacketWriter& packet, Warnings& warnings) {
  // The page decodes the images, so each is here only a token that leads to its bytes.
  std::map<const Image*, std::size_t> numbers;
  Json json{{"materials", Json::array()}, {"images", Json::array()}};
  const Looks looks =
      gltf::read_looks(*character.document, character.scene, warnings, [&](const Bytes& file) {
        auto token = std::make_shared<Image>();
        numbers[token.get()] = json["images"].size();
        json["images"].push_back(packet.add("Uint8", file));
        return token;
      });
  for (const std::vector<Look>& mesh : looks) {
    Json& list = json["materials"].emplace_back(Json::array());
    for (const auto& [colour, texture, uv_attribute, scale, offset, has_holes] : mesh) {
      list.push_back({{"colour", {colour.r, colour.g, colour.b}},
                      {"image", texture ? Json(numbers[texture.get()]) : Json()},
                      {"uvSet", uv_attribute == uv_name(1) ? 1 : 0},
                      {"uvScale", {scale.x, scale.y}},
                      {"uvOffset", {offset.x, offset.y}},
                      {"hasHoles", has_holes}});
    }
  }
  return json;
}

}  // namespace clothbake
