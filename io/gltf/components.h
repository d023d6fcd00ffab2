// Dispatches from a glTF accessor's componentType to the matching C++ number type.
#pragma once

#include <tiny_gltf.h>

#include "core/base/error.h"

namespace clothbake::gltf {

/// Calls `visit` with a zero of the C++ type that stands for `component_type`.
template <class Visit>
auto with_component(int component_type, const Visit& visit) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return visit(std::int8_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return visit(std::uint8_t{});
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return visit(std::int16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return visit(std::uint16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return visit(std::uint32_t{});
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return visit(float{});
    default:
      fail(Fault::kInput, "its componentType {} is unknown; export the file again", component_type);
  }
}

}  // namespace clothbake::gltf
