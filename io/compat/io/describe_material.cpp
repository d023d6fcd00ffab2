#include "io/compat/io/describe_material.h"

#include <assimp/scene.h>

#include <algorithm>

#include "io/platform/text_encoding.h"

namespace clothbake::fbx {
namespace {

float from_0_to_1(float value) { return std::isnan(value) ? 0.0F : std::clamp(value, 0.0F, 1.0F); }

Json colour_json(const aiColor3D& colour) {
  return {from_0_to_1(colour.r), from_0_to_1(colour.g), from_0_to_1(colour.b)};
}

/// Returns a material colour, or `fallback`. Assimp sets a colour that it fails to get to black.
aiColor3D colour_or(const aiMaterial& material, const char* key, unsigned type, unsigned index,
                    const aiColor3D& fallback) {
  aiColor3D colour;
  return material.Get(key, type, index, colour) == AI_SUCCESS ? colour : fallback;
}

/// Returns a KHR_texture_transform, or null if none is needed. glTF counts V from the top.
Json transform_json(const aiUVTransform& transform) {
  const aiVector2D& scale = transform.mScaling;
  const aiVector2D& shift = transform.mTranslation;
  const bool is_plain = scale == aiVector2D(1, 1) && shift == aiVector2D(0, 0);
  if (is_plain || !std::isfinite(scale.x + scale.y + shift.x + shift.y)) return {};
  return {{"scale", {scale.x, scale.y}}, {"offset", {shift.x, 1 - scale.y - shift.y}}};
}

/// Returns a reference to the first texture of any of `types`; null if there is none.
Json texture_json(const aiMaterial& material, const aiScene& scene,
                  std::initializer_list<aiTextureType> types) {
  for (const aiTextureType type : types) {
    aiString path;
    unsigned uv = 0;
    if (material.GetTexture(type, 0, &path, nullptr, &uv) != AI_SUCCESS || path.length == 0) {
      continue;
    }
    const int embedded = scene.GetEmbeddedTextureAndIndex(path.C_Str()).second;
    Json json{{"file", embedded >= 0 ? Json(embedded) : Json(as_utf8(path.C_Str()))}};
    if (uv > 0 && uv < AI_MAX_NUMBER_OF_TEXTURECOORDS) json["texCoord"] = uv;
    aiUVTransform transform;
    material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
    if (const Json moved = transform_json(transform); !moved.is_null()) {
      json["extensions"]["KHR_texture_transform"] = moved;
    }
    return json;
  }
  return {};
}

}  // namespace

Json describe_material(const aiMaterial& material, const aiScene& scene) {
  const auto texture = [&](std::initializer_list<aiTextureType> types) {
    return texture_json(material, scene, types);
  };
  const aiColor3D diffuse = colour_or(material, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(0.8F));
  const aiColor3D colour = colour_or(material, AI_MATKEY_BASE_COLOR, diffuse);
  aiColor3D glow = colour_or(material, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0.0F));
  float opacity = 1.0F;
  float metallic = 0.0F;
  float roughness = 0.8F;
  material.Get(AI_MATKEY_OPACITY, opacity);
  material.Get(AI_MATKEY_METALLIC_FACTOR, metallic);
  material.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
  // Exporters disagree on which way transparency runs, and nobody means an invisible character.
  if (from_0_to_1(opacity) == 0) opacity = 1.0F;

  // FBX does not say which sides are drawn, and cloth shows both.
  Json json{{"doubleSided", true}};
  Json surface{{"metallicFactor", from_0_to_1(metallic)},
               {"roughnessFactor", from_0_to_1(roughness)}};
  // A texture takes the place of a colour, where glTF would multiply the two.
  const Json base = texture({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
  if (!base.is_null()) surface["baseColorTexture"] = base;
  surface["baseColorFactor"] = colour_json(base.is_null() ? colour : aiColor3D(1.0F));
  surface["baseColorFactor"].push_back(from_0_to_1(opacity));
  json["pbrMetallicRoughness"] = surface;
  if (!base.is_null() && !texture({aiTextureType_OPACITY}).is_null()) json["alphaMode"] = "MASK";
  if (opacity < 1) json["alphaMode"] = "BLEND";

  for (const auto& [key, reference] : std::initializer_list<std::pair<const char*, Json>>{
           {"normalTexture", texture({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA})},
           {"occlusionTexture", texture({aiTextureType_AMBIENT_OCCLUSION})},
           {"emissiveTexture", texture({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE})}}) {
    if (!reference.is_null()) json[key] = reference;
  }
  if (json.contains("emissiveTexture")) glow = aiColor3D(1.0F);
  if (!glow.IsBlack()) json["emissiveFactor"] = colour_json(glow);
  return json;
}

}  // namespace clothbake::fbx
