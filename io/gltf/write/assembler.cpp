#include "io/gltf/write/assembler.h"

#include <algorithm>

#include "io/gltf/compression.h"
#include "io/gltf/constants.h"

namespace clothbake::gltf {
namespace {

constexpr std::size_t kPoolSize = std::size_t{1} << 20U;
constexpr std::size_t kLongestStride = 252;
constexpr std::size_t kPackingText = 128;  ///< Bytes of JSON that compressing a view takes.

}  // namespace

std::size_t Assembler::add(const char* list, Json item) {
  json_[list].push_back(std::move(item));
  return taken_[list] + json_[list].size() - 1;
}

Json Assembler::stored(ByteView bytes, Json view, Json packing) {
  view["byteLength"] = bytes.size();
  const Bytes packed = packing.is_null() ? Bytes() : encode_meshopt(packing, bytes);
  const bool is_filtered = packing.contains("filter");
  if (packing.is_null() || (!is_filtered && packed.size() + kPackingText >= bytes.size())) {
    view.update({{"buffer", 0}, {"byteOffset", append(bytes)}});
    return view;
  }
  packing.update({{"buffer", 0}, {"byteOffset", append(packed)}, {"byteLength", packed.size()}});
  view.update({{"buffer", 1}, {"byteOffset", decoded_size_}});
  view["extensions"][kMeshopt] = std::move(packing);
  decoded_size_ += (bytes.size() + 3) / 4 * 4;
  return view;
}

std::size_t Assembler::add_view(ByteView bytes, Json view) {
  return add("bufferViews", stored(bytes, std::move(view), {}));
}

void Assembler::write_pool(const Pooling& kind, std::size_t view, ByteView bytes) {
  Json json = Json::object();
  if (kind.is_vertex_data) json = {{"byteStride", kind.stride}, {"target", kVertexData}};
  Json packing;
  if (compresses_) {
    packing = {
        {"mode", "ATTRIBUTES"}, {"byteStride", kind.stride}, {"count", bytes.size() / kind.stride}};
  }
  if (kind.is_exponential) packing["filter"] = "EXPONENTIAL";
  json_["bufferViews"][view] = stored(bytes, std::move(json), std::move(packing));
}

void Assembler::pool(ByteView bytes, const Pooling& kind, Json& holder) {
  if (bytes.size() >= kPoolSize && bytes.size() % kind.stride == 0) {
    holder["bufferView"] = add("bufferViews", {});
    return write_pool(kind, holder["bufferView"], bytes);
  }
  Pool& pool = pools_[kind];
  if (pool.bytes.empty()) pool.view = add("bufferViews", {});
  holder["bufferView"] = pool.view;
  if (!pool.bytes.empty()) holder["byteOffset"] = pool.bytes.size();
  pool.bytes += bytes;
  pool.bytes.resize((pool.bytes.size() + kind.stride - 1) / kind.stride * kind.stride);
  if (pool.bytes.size() < kPoolSize) return;
  write_pool(kind, pool.view, pool.bytes);
  pool.bytes.clear();
}

std::size_t Assembler::add_accessor(Json accessor, ByteView bytes, Json view) {
  const bool is_vertex_data = member(view, "target") == kVertexData;
  const std::size_t stride =
      is_vertex_data ? bytes.size() / accessor["count"].get<std::size_t>() : 4;
  if (compresses_ && stride <= kLongestStride) {
    pool(bytes, {stride, is_vertex_data}, accessor);
  } else {
    accessor["bufferView"] = add_view(bytes, std::move(view));
  }
  return add("accessors", std::move(accessor));
}

std::size_t Assembler::add_vectors(std::span<const Vec3> vectors, bool with_bounds) {
  Json accessor = describe(kFloat, "VEC3", vectors.size());
  pool(bytes_of(vectors), {sizeof(Vec3), true}, accessor);
  if (with_bounds) set_bounds(bounds_of(vectors), accessor);
  return add("accessors", std::move(accessor));
}

std::size_t Assembler::add_floats(std::span<const float> values, std::size_t channels) {
  return add_accessor(describe(kFloat, vector_type(channels), values.size() / channels),
                      bytes_of(values), {{"target", kVertexData}});
}

std::size_t Assembler::add_indices(std::span<const Index> indices, bool are_triangles) {
  const bool is_wide = std::ranges::max(indices) >= std::numeric_limits<std::uint16_t>::max();
  const std::vector<std::uint16_t> shorts(indices.begin(),
                                          is_wide ? indices.begin() : indices.end());
  Json packing;
  if (compresses_ && are_triangles) {
    packing = {{"mode", "TRIANGLES"}, {"byteStride", is_wide ? 4 : 2}, {"count", indices.size()}};
  }
  Json accessor = describe(is_wide ? kUnsignedInt : kUnsignedShort, "SCALAR", indices.size());
  accessor["bufferView"] = add("bufferViews", stored(is_wide ? bytes_of(indices) : bytes_of(shorts),
                                                     {{"target", kIndexData}}, std::move(packing)));
  return add("accessors", std::move(accessor));
}

void Assembler::close() {
  for (const auto& [kind, pool] : std::exchange(pools_, {})) {
    if (!pool.bytes.empty()) write_pool(kind, pool.view, pool.bytes);
  }
  Json buffer{{"byteLength", append({})}};
  copy_members(json_["buffers"][0], {"name", "extras"}, buffer);
  json_["buffers"] = Json::array({buffer});
  if (decoded_size_ > 0) {
    require(kMeshopt);
    json_["buffers"].push_back(
        {{"byteLength", decoded_size_}, {"extensions", {{kMeshopt, {{"fallback", true}}}}}});
  }
  for (const std::string& name : required_) {
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
      Json& names = json_[list];
      if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    }
  }
}

void set_bounds(const Bounds& bounds, Json& accessor) {
  accessor["min"] = {bounds.min.x, bounds.min.y, bounds.min.z};
  accessor["max"] = {bounds.max.x, bounds.max.y, bounds.max.z};
}

}  // namespace clothbake::gltf
