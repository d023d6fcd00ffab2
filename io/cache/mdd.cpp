#include "io/cache/mdd.h"

#include "core/base/error.h"
#include "core/pack/frame_sequence.h"

namespace clothbake {
namespace {

constexpr std::size_t kWordSize = 4;

/// Returns `words` with the byte order of each whole 32-bit word reversed.
Bytes swapped_words(ByteView words) {
  Bytes bytes(words);
  for (std::size_t i = 0; i + kWordSize <= bytes.size(); i += kWordSize) {
    std::swap(bytes[i], bytes[i + 3]);
    std::swap(bytes[i + 1], bytes[i + 2]);
  }
  return bytes;
}

Bytes mdd_header(const Take& take, std::size_t points) {
  const std::array counts{static_cast<std::uint32_t>(written_frames(take)),
                          static_cast<std::uint32_t>(points)};
  return swapped_words(bytes_of(counts)) + swapped_words(bytes_of(key_times(take)));
}

void write_mdd_points(std::span<const Vec3> points, OutputFile& file) {
  file.write(swapped_words(bytes_of(points)));
}

}  // namespace

std::unique_ptr<FileSink> make_mdd_sink(const ExportContext& context, Warnings& warnings) {
  return make_point_sink(context, {mdd_header, write_mdd_points, parse_mdd}, warnings);
}

PointFrames parse_mdd(ByteView file) {
  if (file.size() < 2 * kWordSize) fail(Fault::kInput, "it is not an MDD point cache");
  const Bytes counts = swapped_words(file.substr(0, 2 * kWordSize));
  const std::size_t frames = number_at<std::uint32_t>(counts, 0);
  PointFrames cache = split_frames(file.substr(std::min((2 + frames) * kWordSize, file.size())),
                                   frames, number_at<std::uint32_t>(counts, kWordSize));
  cache.to_native = swapped_words;
  return cache;
}

}  // namespace clothbake
