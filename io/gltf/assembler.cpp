#include "io/gltf/assembler.h"

#include <algorithm>

#include "io/gltf/constants.h"

namespace clothbake::gltf {

std::size_t Assembler::add(const char* list, Json item) {
  json_[list].push_back(std::move(item));
  return json_[list].size() - 1;
}

std::size_t Assembler::add_view(ByteView bytes, Json view) {
  view["buffer"] = 0;
  view["byteOffset"] = append(bytes);
  view["byteLength"] = bytes.size();
  last_view_is_shared_ = false;
  return add("bufferViews", std::move(view));
}

std::size_t Assembler::add_accessor(Json accessor, ByteView bytes, Json view) {
  accessor["bufferView"] = add_view(bytes, std::move(view));
  return add("accessors", std::move(accessor));
}

std::size_t Assembler::add_vectors(std::span<const Vec3> vectors, bool with_bounds) {
  if (!last_view_is_shared_) add_view({}, {{"byteStride", sizeof(Vec3)}, {"target", kVertexData}});
  last_view_is_shared_ = true;
  Json& views = json_["bufferViews"];
  Json& length = views.back()["byteLength"];
  Json accessor = describe(kFloat, "VEC3", vectors.size());
  accessor["bufferView"] = views.size() - 1;
  accessor["byteOffset"] = length;
  length = length.get<std::size_t>() + vectors.size_bytes();
  append(bytes_of(vectors));
  if (with_bounds) {
    const auto [min, max] = bounds_of(vectors);
    accessor["min"] = {min.x, min.y, min.z};
    accessor["max"] = {max.x, max.y, max.z};
  }
  return add("accessors", std::move(accessor));
}

std::size_t Assembler::add_floats(std::span<const float> values, std::size_t channels) {
  return add_accessor(describe(kFloat, vector_type(channels), values.size() / channels),
                      bytes_of(values), {{"target", kVertexData}});
}

std::size_t Assembler::add_indices(std::span<const Index> indices) {
  const Json view{{"target", kIndexData}};
  if (std::ranges::max(indices) >= std::numeric_limits<std::uint16_t>::max()) {
    return add_accessor(describe(kUnsignedInt, "SCALAR", indices.size()), bytes_of(indices), view);
  }
  const std::vector<std::uint16_t> shorts(indices.begin(), indices.end());
  return add_accessor(describe(kUnsignedShort, "SCALAR", shorts.size()), bytes_of(shorts), view);
}

}  // namespace clothbake::gltf
