#include <meshoptimizer.h>

#include "core/base/names.h"
#include "io/gltf/compression.h"

namespace clothbake::gltf {

Bytes decode_meshopt(const Json& extension, ByteView packed, Budget& budget) {
  const std::size_t count = extension["count"];
  const std::size_t stride = extension["byteStride"];
  const std::string mode = extension["mode"];
  const std::string filter = extension.value("filter", "NONE");

  // The library only asserts these.
  const bool is_attributes = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
  const bool is_indices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) &&
                          (stride == 2 || stride == 4) && filter == "NONE";
  const bool filter_fits = filter == "NONE" || filter == "EXPONENTIAL" ||
                           (filter == "OCTAHEDRAL" && stride <= 8) ||
                           (filter == "QUATERNION" && stride == 8);
  if (!(is_attributes && filter_fits) && !is_indices) {
    fail(Fault::kInput,
         "its meshopt mode {} and filter {} do not go with {} elements of {} bytes; pack it again",
         in_quotes(mode), in_quotes(filter), count, stride);
  }
  constexpr std::size_t kBestRatio = 1024;  // Well above what any of its codecs reaches.
  const auto refuse = [] { fail(Fault::kInput, "its meshopt data is damaged; pack it again"); };
  budget.spend(count, stride);
  if (count * stride > packed.size() * kBestRatio) refuse();

  Bytes bytes(count * stride, '\0');
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
      meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(bytes.data(), count, stride, unsigned_data(packed), packed.size()) != 0) refuse();
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

}  // namespace clothbake::gltf
