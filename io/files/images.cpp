#include "io/files/images.h"

#include <png.h>
#include <stb/stb_image.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "core/base/error.h"

namespace clothbake {
namespace {

constexpr std::size_t kMostPixels = std::size_t{16384} * 16384;
constexpr std::size_t kSignatureSize = 8;

Bytes encode(std::size_t width, std::size_t height, png_uint_32 format, const void* pixels) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(height),
                  .format = format};
  std::size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  Bytes file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels, 0, nullptr) == 0) {
    fail(Fault::kOutput, "the picture cannot be encoded: {}", &image.message[0]);
  }
  file.resize(size);
  file.shrink_to_fit();
  return file;
}

Bytes big_endian(std::size_t number, std::size_t size = 4) {
  Bytes bytes;
  while (size-- > 0) bytes += static_cast<char>(number >> (8 * size));
  return bytes;
}

Bytes chunk(ByteView type, ByteView data) {
  const Bytes body = Bytes(type).append(data);
  return big_endian(data.size()) + body + big_endian(crc32_z(0, unsigned_data(body), body.size()));
}

/// Returns the joined data of all chunks of one type, in a PNG that we encoded.
Bytes chunk_data(ByteView png, ByteView type) {
  Bytes data;
  for (png.remove_prefix(kSignatureSize); !png.empty();) {
    const std::size_t size = png_get_uint_32(unsigned_data(png));
    if (png.substr(4, 4) == type) data += png.substr(8, size);
    png.remove_prefix(size + 12);
  }
  return data;
}

}  // namespace

Image decode_image(ByteView file) {
  const int length = static_cast<int>(std::min(file.size(), kLargestImage));
  int width = 0;
  int height = 0;
  int channels = 0;
  const auto count = [&] {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  };
  if (stbi_info_from_memory(unsigned_data(file), length, &width, &height, &channels) != 0 &&
      count() > kMostPixels) {
    fail(Fault::kInput, "its {} × {} pixels are past the limit of 16384 × 16384", width, height);
  }
  const std::unique_ptr<std::uint16_t, void (*)(void*)> samples(
      stbi_load_16_from_memory(unsigned_data(file), length, &width, &height, &channels, 0),
      stbi_image_free);
  if (!samples || count() == 0) {
    fail(Fault::kInput, "it is damaged, or is not a PNG, JPEG, TGA or BMP image");
  }
  Image image{static_cast<std::size_t>(width), static_cast<std::size_t>(height),
              static_cast<std::size_t>(channels)};
  image.samples.assign(samples.get(), samples.get() + count() * image.channels);
  return image;
}

Bytes encode_png(const Image& grey) {
  return encode(grey.width, grey.height, PNG_FORMAT_LINEAR_Y, grey.samples.data());
}

Bytes encode_png(const Picture& picture) {
  return encode(static_cast<std::size_t>(picture.width), static_cast<std::size_t>(picture.height),
                PNG_FORMAT_RGB, picture.pixels.data());
}

Bytes convert_to_png(ByteView file) {
  const Image image = decode_image(file);
  Bytes pixels;
  pixels.reserve(image.samples.size());
  for (const std::uint16_t sample : image.samples) pixels += static_cast<char>(sample >> 8U);
  constexpr std::array kLayouts{png_uint_32{PNG_FORMAT_GRAY}, PNG_FORMAT_GA, PNG_FORMAT_RGB,
                                PNG_FORMAT_RGBA};
  return encode(image.width, image.height, kLayouts[image.channels - 1], pixels.data());
}

// libpng writes animations only with a patch that not every system has.
Bytes join_pngs(std::span<const Bytes> frames, double seconds) {
  const Bytes header = chunk_data(frames.front(), "IHDR");
  const auto milliseconds =
      static_cast<std::size_t>(std::clamp(std::round(1000 * seconds), 1.0, 65535.0));
  const Bytes control = header.substr(0, 8) + big_endian(0, 8) + big_endian(milliseconds, 2) +
                        big_endian(1000, 2) + big_endian(0, 2);
  Bytes file = frames.front().substr(0, kSignatureSize) + chunk("IHDR", header) +
               chunk("acTL", big_endian(frames.size()) + big_endian(0));
  std::size_t sequence = 0;
  for (const Bytes& frame : frames) {
    file += chunk("fcTL", big_endian(sequence++) + control);
    const Bytes pixels = chunk_data(frame, "IDAT");
    file += sequence == 1 ? chunk("IDAT", pixels) : chunk("fdAT", big_endian(sequence++) + pixels);
  }
  return file + chunk("IEND", "");
}

}  // namespace clothbake
