// The enum values and names that the glTF specification defines, shared by the reader and writers.
#pragma once

#include "io/files/json.h"

namespace clothbake::gltf {

enum ComponentType {
  kByte = 5120,
  kUnsignedByte = 5121,
  kShort = 5122,
  kUnsignedShort = 5123,
  kUnsignedInt = 5125,
  kFloat = 5126
};

enum ViewTarget { kVertexData = 34962, kIndexData = 34963 };

constexpr const char* kVisibility = "KHR_node_visibility";
constexpr const char* kLights = "KHR_lights_punctual";

constexpr const char* kQuantization = "KHR_mesh_quantization";

// The keys in `extras` by which a later bake finds the cloth in our own output, to replace it.
/// On a mesh: the baked `clips`, and the `primitives` and the `node` that it had before.
constexpr const char* kClothBones = "clothBones";
constexpr const char* kClothBone = "clothBone";  ///< On a node.
/// On a mesh with a kept rig but no skin, whose cloth would else look like a plain cache.
constexpr const char* kClothOffsets = "clothOffsets";

/// Bone influences in one pair of JOINTS_n and WEIGHTS_n attributes.
constexpr std::size_t kInfluencesPerSet = 4;

/// The paths of animation channels, in the order of `Property`.
constexpr std::array<std::string_view, 4> kPropertyNames{"translation", "rotation", "scale",
                                                         "weights"};

/// The interpolation names of animation samplers, in the order of `Interpolation`.
constexpr std::array<const char*, 3> kInterpolationNames{"STEP", "LINEAR", "CUBICSPLINE"};

/// The names of vertex attributes, in the order of `Quantity`.
constexpr std::array<const char*, 3> kQuantityNames{"POSITION", "NORMAL", "TANGENT"};

/// Returns the type name of an accessor with one to four channels.
inline const char* vector_type(std::size_t channels) {
  return std::array{"SCALAR", "VEC2", "VEC3", "VEC4"}[channels - 1];
}

/// Returns the "asset" object, which names clothbake as the generator.
inline Json asset_json() {
  return {{"version", "2.0"}, {"generator", "clothbake " CLOTHBAKE_VERSION}};
}

/// Returns the JSON of an accessor that has no buffer view yet.
inline Json describe(ComponentType component_type, const char* type, std::size_t count) {
  return {{"componentType", component_type}, {"type", type}, {"count", count}};
}

}  // namespace clothbake::gltf
