// The numbers by which glTF names things, for the writer.
#pragma once

#include "io/files/json.h"

namespace clothbake::gltf {

enum ComponentType {
  kUnsignedByte = 5121,
  kUnsignedShort = 5123,
  kUnsignedInt = 5125,
  kFloat = 5126
};

enum ViewTarget { kVertexData = 34962, kIndexData = 34963 };

/// An accessor, as yet without data.
inline Json describe(ComponentType component_type, const char* type, std::size_t count) {
  return {{"componentType", component_type}, {"type", type}, {"count", count}};
}

}  // namespace clothbake::gltf
