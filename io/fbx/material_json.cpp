#include "io/fbx/material_json.h"

#include <absl/strings/escaping.h>

#include "io/platform/text_encoding.h"

namespace clothbake::fbx {
namespace {

using Names = std::initializer_list<std::string_view>;

/// Returns the paths that a texture or a video gives for its image, the relative one first.
std::vector<ByteView> paths_of(const Object& object) {
  std::vector<ByteView> paths;
  for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
    const ByteView path = field(child(*object.record, key)).bytes;
    if (!path.empty()) paths.push_back(path);
  }
  return paths;
}

/// Returns the first of these properties that the material has, or `fallback`.
double number_of(const Object& material, Names names, double fallback) {
  for (const std::string_view name : names) {
    const double number = number_property(material, name, std::nan(""));
    if (!std::isnan(number)) return std::clamp(number, 0.0, 1.0);
  }
  return std::clamp(fallback, 0.0, 1.0);
}

DVec3 scaled_colour(const Object& material, const std::string& kind, double fallback) {
  return vector_property(material, kind + "Color", DVec3(fallback)) *
         number_property(material, kind + "Factor", 1);
}

Json colour_json(const DVec3& colour) {
  const Vec3 own = glm::clamp(colour, 0.0, 1.0);
  return {own.r, own.g, own.b};
}

class TextureReader {
 public:
  TextureReader(const Object& material, std::span<const ByteView> uv_sets,
                const EmbeddedImages& embedded)
      : material_(material), uv_sets_(uv_sets), embedded_(embedded) {}

  /// Returns a reference to the texture on the first of these properties that has one, or null.
  [[nodiscard]] Json reference(Names properties) const {
    for (const std::string_view property : properties) {
      const auto found = std::ranges::find(material_.parts, property, &Connection::property);
      if (found == material_.parts.end()) continue;
      // A layered texture stands for its first layer.
      const std::vector<const Object*> layers = parts_of(*found->other, "Texture");
      const bool is_layered = found->other->record->name == "LayeredTexture" && !layers.empty();
      const Object& texture = is_layered ? *layers.front() : *found->other;
      if (!paths_of(texture).empty()) return reference_to(texture);
    }
    return {};
  }

 private:
  [[nodiscard]] Json reference_to(const Object& texture) const {
    std::vector<ByteView> paths = paths_of(texture);
    Json json{{"file", as_utf8(Bytes(paths.front()))}};
    for (const Object* video : parts_of(texture, "Video")) {
      std::ranges::copy(paths_of(*video), std::back_inserter(paths));
    }
    for (const ByteView path : paths) {
      if (embedded_.contains(path)) json["file"] = embedded_.at(path);
    }
    const auto set = std::ranges::find(uv_sets_, text_property(texture, "UVSet"));
    if (set != uv_sets_.end() && set != uv_sets_.begin()) json["texCoord"] = set - uv_sets_.begin();
    const Vec3 scale = vector_property(texture, "Scaling", DVec3(1));
    const Vec3 shift = vector_property(texture, "Translation", DVec3(0));
    if (scale.x != 1 || scale.y != 1 || shift.x != 0 || shift.y != 0) {
      // glTF counts V from the top.
      json["extensions"]["KHR_texture_transform"] = {
          {"scale", {scale.x, scale.y}}, {"offset", {shift.x, 1.0 - scale.y - shift.y}}};
    }
    return json;
  }

  const Object& material_;
  std::span<const ByteView> uv_sets_;
  const EmbeddedImages& embedded_;
};

double opacity_of(const Object& material) {
  const DVec3 clear = scaled_colour(material, "Transparent", 0);
  const double opacity = number_of(material, {"Opacity"}, 1 - (clear.r + clear.g + clear.b) / 3);
  // Exporters disagree on which way transparency runs, and nobody means an invisible character.
  return opacity > 0 ? opacity : 1;
}

double roughness_of(const Object& material) {
  const double shininess = std::max(number_property(material, "ShininessExponent", 4), 0.0);
  return number_of(material, {"Maya|roughness", "Maya|specularRoughness"},
                   1 - std::sqrt(shininess) / 10);
}

}  // namespace

EmbeddedImages read_embedded_images(const File& file, std::vector<Bytes>& images) {
  EmbeddedImages numbers;
  for (const Object& video : file.objects()) {
    if (video.record->name != "Video") continue;
    // A long image comes in several parts, each of which the ASCII form has in base64.
    Bytes image;
    for (const Field& part : child(*video.record, "Content").fields) {
      Bytes decoded;
      const bool is_text =
          !is_binary(file.bytes()) && absl::Base64Unescape(Bytes(part.bytes), &decoded);
      image += is_text ? ByteView(decoded) : part.bytes;
    }
    if (image.empty()) continue;
    for (const ByteView path : paths_of(video)) numbers.emplace(path, images.size());
    images.push_back(std::move(image));
  }
  return numbers;
}

Json material_json(const Object& material, std::span<const ByteView> uv_sets,
                   const EmbeddedImages& embedded) {
  const TextureReader textures(material, uv_sets, embedded);
  DVec3 colour = scaled_colour(material, "Diffuse", 0.8);
  for (const char* name : {"3dsMax|Parameters|base_color", "Maya|base_color", "Maya|baseColor"}) {
    colour = vector_property(material, name, colour);
  }
  const auto opacity = static_cast<float>(opacity_of(material));
  Json surface{{"metallicFactor", number_of(material, {"Maya|metallic", "Maya|metalness"}, 0)},
               {"roughnessFactor", static_cast<float>(roughness_of(material))}};
  // A texture takes the place of a colour, where glTF would multiply the two.
  const Json base = textures.reference(
      {"Maya|baseColor", "Maya|TEX_color_map", "3dsMax|Parameters|base_color_map",
       "3dsMax|main|base_color_map", "DiffuseColor", "Maya|DiffuseTexture"});
  if (!base.is_null()) surface["baseColorTexture"] = base;
  surface["baseColorFactor"] = colour_json(base.is_null() ? colour : DVec3(1));
  surface["baseColorFactor"].push_back(opacity);

  // FBX does not say which sides are drawn, and cloth shows both.
  Json json{{"doubleSided", true}, {"pbrMetallicRoughness", surface}};
  const Json holes = textures.reference(
      {"TransparentColor", "TransparencyFactor", "Maya|FalloffTexture", "3dsMax|main|opacity_map"});
  if (!base.is_null() && !holes.is_null()) json["alphaMode"] = "MASK";
  if (opacity < 1) json["alphaMode"] = "BLEND";
  for (const auto& [key, reference] : std::initializer_list<std::pair<const char*, Json>>{
           {"normalTexture",
            textures.reference({"NormalMap", "Maya|NormalTexture", "Maya|normalCamera",
                                "Maya|TEX_normal_map", "3dsMax|Parameters|bump_map",
                                "3dsMax|main|norm_map"})},
           {"occlusionTexture", textures.reference({"Maya|TEX_ao_map", "3dsMax|main|ao_map"})},
           {"emissiveTexture",
            textures.reference({"Maya|emissionColor", "Maya|TEX_emissive_map",
                                "3dsMax|Parameters|emission_map", "3dsMax|main|emit_color_map",
                                "EmissiveColor", "EmissiveFactor"})}}) {
    if (!reference.is_null()) json[key] = reference;
  }
  const DVec3 glow =
      json.contains("emissiveTexture") ? DVec3(1) : scaled_colour(material, "Emissive", 0);
  if (glow != DVec3(0)) json["emissiveFactor"] = colour_json(glow);
  return json;
}

}  // namespace clothbake::fbx
