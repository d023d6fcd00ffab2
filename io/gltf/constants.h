// The numbers and words by which glTF names things.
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

constexpr const char* kLights = "KHR_lights_punctual";

constexpr const char* kQuantization = "KHR_mesh_quantization";

constexpr std::size_t kInfluencesPerSet = 4;

/// The paths of animation channels, in the order of `Property`.
constexpr std::array<std::string_view, 4> kPropertyNames{"translation", "rotation", "scale",
                                                         "weights"};

/// In the order of `Interpolation`.
constexpr std::array<const char*, 3> kInterpolationNames{"STEP", "LINEAR", "CUBICSPLINE"};

/// In the order of `Quantity`.
constexpr std::array<const char*, 3> kQuantityNames{"POSITION", "NORMAL", "TANGENT"};

/// The type of an accessor with one to four channels.
inline const char* vector_type(std::size_t channels) {
  return std::array{"SCALAR", "VEC2", "VEC3", "VEC4"}[channels - 1];
}

inline Json asset_json() {
  return {{"version", "2.0"}, {"generator", "clothbake " CLOTHBAKE_VERSION}};
}

/// An accessor, as yet without data.
inline Json describe(ComponentType component_type, const char* type, std::size_t count) {
  return {{"componentType", component_type}, {"type", type}, {"count", count}};
}

}  // namespace clothbake::gltf
