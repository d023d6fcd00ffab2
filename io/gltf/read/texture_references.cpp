#include "io/gltf/read/texture_references.h"

#include <glm/trigonometric.hpp>

#include "core/base/rotations.h"
#include "core/maps/painted.h"
#include "io/gltf/constants.h"
#include "io/gltf/material_textures.h"

namespace clothbake::gltf {

UvTransform transform_of(const Json& reference) {
  const Json& json = member(member(reference, "extensions"), "KHR_texture_transform");
  UvTransform transform;
  for (const Json* holder : {&reference, &json}) {
    if (member(*holder, "texCoord").is_number_unsigned()) transform.set = (*holder)["texCoord"];
  }
  glm::vec2 scale(1);
  read_numbers(member(json, "scale"), scale);
  read_numbers(member(json, "offset"), transform.offset);
  const Json& rotation = member(json, "rotation");
  const double angle = rotation.is_number() ? std::clamp(rotation.get<double>(), -1e6, 1e6) : 0;
  const glm::vec2 turn(axis_rotation(2, glm::degrees(angle)) * DVec3(1, 0, 0));
  transform.u_axis = scale.x * glm::vec2(turn.x, -turn.y);
  transform.v_axis = scale.y * glm::vec2(turn.y, turn.x);
  return transform;
}

std::vector<UvTransform> uv_transforms_of(const Document& document,
                                          const tinygltf::Primitive& primitive) {
  if (primitive.material < 0) return {};
  Json material = at(document.json["materials"], primitive.material);
  std::vector<UvTransform> used;
  filter_texture_references(material, [&](const std::string& keys, const Json& reference) {
    used.insert(keys.ends_with(".baseColorTexture") ? used.begin() : used.end(),
                transform_of(reference));
    return true;
  });
  std::vector<UvTransform> transforms;
  for (UvTransform& own : used) {
    const auto uvs = primitive.attributes.find(uv_name(own.set));
    if (uvs == primitive.attributes.end() ||
        std::ranges::count(transforms, own.set, &UvTransform::set) > 0) {
      continue;
    }
    own.dequantises = at(document.model.accessors, uvs->second).componentType != kFloat;
    transforms.push_back(own);
  }
  return transforms;
}

}  // namespace clothbake::gltf
