#include <meshoptimizer.h>

#include <numeric>

#include "core/base/names.h"
#include "io/gltf/compression.h"
#include "io/gltf/meshopt_attributes.h"

namespace clothbake::gltf {

Bytes decode_meshopt(const Json& extension, ByteView packed, Budget& budget) {
  const std::size_t count = extension["count"];
  const std::size_t stride = extension["byteStride"];
  const std::string mode = extension["mode"];
  const std::string filter = extension.value("filter", "NONE");

  // meshoptimizer only asserts these conditions, so check them here.
  const bool is_attributes = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
  const bool is_indices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) &&
                          (stride == 2 || stride == 4) && filter == "NONE";
  const bool filter_fits = filter == "NONE" || filter == "EXPONENTIAL" ||
                           ((filter == "OCTAHEDRAL" || filter == "COLOR") && stride <= 8) ||
                           (filter == "QUATERNION" && stride == 8);
  if (!(is_attributes && filter_fits) && !is_indices) {
    fail(Fault::kInput,
         "its meshopt mode {} and filter {} do not go with {} elements of {} bytes; pack it again",
         in_quotes(mode), in_quotes(filter), count, stride);
  }
  constexpr std::size_t kBestRatio = 1024;  // Of a stream of version 1 that repeats one element.
  const auto refuse = [] { fail(Fault::kInput, "its meshopt data is damaged; pack it again"); };
  budget.spend(count, stride);
  if (count * stride > packed.size() * kBestRatio) refuse();

  Bytes bytes(count * stride, '\0');
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
      meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  const bool is_decoded =
      is_attributes && is_newer_attribute_stream(packed)
          ? decode_attribute_stream(packed, stride, bytes)
          : decode(bytes.data(), count, stride, unsigned_data(packed), packed.size()) == 0;
  if (!is_decoded) refuse();
  if (filter == "COLOR") decode_colour_filter(stride, bytes);
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

Bytes encode_meshopt(const Json& extension, ByteView bytes) {
  const std::size_t count = extension["count"];
  const std::size_t stride = extension["byteStride"];
  Bytes packed;
  if (extension["mode"] == "ATTRIBUTES") {
    meshopt_encodeVertexVersion(0);
    packed.resize(meshopt_encodeVertexBufferBound(count, stride));
    packed.resize(meshopt_encodeVertexBuffer(unsigned_data(packed), packed.size(), bytes.data(),
                                             count, stride));
    return packed;
  }
  std::vector<Index> indices(count, 0);
  for (std::size_t i = 0; i < count; ++i) std::memcpy(&indices[i], &bytes[i * stride], stride);
  meshopt_encodeIndexVersion(1);
  packed.resize(meshopt_encodeIndexBufferBound(count, std::ranges::max(indices) + std::size_t{1}));
  packed.resize(
      meshopt_encodeIndexBuffer(unsigned_data(packed), packed.size(), indices.data(), count));
  return packed;
}

std::vector<Index> compressible_order(const Mesh& mesh, std::vector<Triangle>& triangles) {
  std::vector<Index> order(vertex_count(mesh));
  std::iota(order.begin(), order.end(), 0);
  triangles = mesh.triangles;
  for (const Primitive& primitive : mesh.primitives) {
    if (primitive.triangle_count == 0) continue;
    const Index first = primitive.first_vertex;
    const std::size_t count = primitive.vertex_count;
    std::vector<Index> corners;
    for (const Triangle& triangle : triangles_of(mesh, primitive)) {
      for (const Index corner : triangle) corners.push_back(corner - first);
    }
    // Strip order follows connected triangles; the spatial sort brings unconnected ones together.
    meshopt_spatialSortTriangles(corners.data(), corners.data(), corners.size(),
                                 &mesh.shape.positions[first].x, count, sizeof(Vec3));
    meshopt_optimizeVertexCacheStrip(corners.data(), corners.data(), corners.size(), count);
    std::vector<Index> places(count);
    auto used = static_cast<Index>(
        meshopt_optimizeVertexFetchRemap(places.data(), corners.data(), corners.size(), count));
    for (Index vertex = 0; vertex < count; ++vertex) {
      if (places[vertex] == kNoIndex) places[vertex] = used++;
      order[first + places[vertex]] = first + vertex;
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
      triangles[primitive.first_triangle + i / 3][i % 3] = first + places[corners[i]];
    }
  }
  return order;
}

}  // namespace clothbake::gltf
