#include "io/files/exr.h"

#include <tinyexr.h>

#include <glm/gtc/packing.hpp>
#include <memory>

#include "core/base/error.h"

namespace clothbake {
namespace {

template <class Item>
using Allocated = std::unique_ptr<Item, decltype(&std::free)>;

[[noreturn]] void refuse_exr(const char* reason) {
  const std::string text = reason != nullptr ? reason : "no reason is given";
  FreeEXRErrorMessage(reason);
  fail(Fault::kOutput, "an EXR image could not be made ({})", text);
}

}  // namespace

Bytes encode_exr(std::span<const Vec3> texels, std::size_t width, bool is_half) {
  // The format lists channels by name, so blue comes first.
  std::array<Bytes, 3> planes;
  std::array<unsigned char*, 3> starts{};
  std::array<EXRChannelInfo, 3> channels{};
  for (std::size_t i = 0; i < planes.size(); ++i) {
    for (const Vec3& texel : texels) {
      const float value = texel[static_cast<int>(2 - i)];
      if (is_half) planes[i] += bytes_of(std::array{glm::packHalf1x16(value)});
      if (!is_half) planes[i] += bytes_of(std::array{value});
    }
    starts[i] = unsigned_data(planes[i]);
    channels[i].name[0] = "BGR"[i];
  }
  std::array<int, 3> types{};
  types.fill(is_half ? TINYEXR_PIXELTYPE_HALF : TINYEXR_PIXELTYPE_FLOAT);

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 3;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage image;
  InitEXRImage(&image);
  image.num_channels = 3;
  image.images = starts.data();
  image.width = static_cast<int>(width);
  image.height = static_cast<int>(texels.size() / width);

  unsigned char* memory = nullptr;
  const char* reason = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, &reason);
  const Allocated<unsigned char> owner(memory, std::free);
  if (size == 0) refuse_exr(reason);
  return Bytes(bytes_of(std::span(memory, size)));
}

std::vector<Vec3> decode_exr(ByteView file) {
  float* rgba = nullptr;
  int width = 0;
  int height = 0;
  const char* reason = nullptr;
  const int status =
      LoadEXRFromMemory(&rgba, &width, &height, unsigned_data(file), file.size(), &reason);
  const Allocated<float> owner(rgba, std::free);
  if (status != TINYEXR_SUCCESS) refuse_exr(reason);
  std::vector<Vec3> texels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  for (std::size_t i = 0; i < texels.size(); ++i) {
    texels[i] = {rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2]};
  }
  return texels;
}

Vec3 through_halves(const Vec3& vector) { return glm::unpackHalf(glm::packHalf(vector)); }

}  // namespace clothbake
