#include "io/gltf/meshopt_attributes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <vector>

namespace clothbake::gltf {
namespace {

constexpr std::size_t kDeltaGroup = 16;     ///< The elements whose deltas share a bit length.
constexpr std::size_t kLargestBlock = 256;  ///< In elements.
constexpr std::size_t kShortestTail = 24;   ///< In bytes.

using Deltas = std::array<std::uint8_t, kLargestBlock>;

/// Reads the deltas of a stream's blocks. Past the end it reads zeros, and is then never finished.
class DeltaReader {
 public:
  explicit DeltaReader(ByteView blocks) : blocks_(blocks) {}

  [[nodiscard]] bool is_finished() const { return next_ == blocks_.size(); }

  /// Passes over `count` bytes, and returns where they begin.
  std::size_t skip(std::size_t count) { return (next_ += count) - count; }

  /// Returns the pair of bits at `index` of those that begin at the byte `start`.
  [[nodiscard]] unsigned two_bits(std::size_t start, std::size_t index) const {
    return (byte_at(start + index / 4) >> (2 * (index % 4))) & 3U;
  }

  /// Reads the deltas of one byte of `count` elements.
  void read(unsigned control, std::size_t count, Deltas& deltas) {
    constexpr std::array<unsigned, 5> kBitLengths{0, 1, 2, 4, 8};
    deltas.fill(0);
    if (control == 2) return;
    if (control == 3) {
      for (std::size_t i = 0; i < count; ++i) deltas[i] = byte_at(next_++);
      return;
    }
    const std::size_t groups = (count + kDeltaGroup - 1) / kDeltaGroup;
    const std::size_t header = skip((groups + 3) / 4);
    for (std::size_t group = 0; group < groups; ++group) {
      read_group(kBitLengths[control + two_bits(header, group)],
                 std::span(deltas).subspan(group * kDeltaGroup, kDeltaGroup));
    }
  }

 private:
  [[nodiscard]] std::uint8_t byte_at(std::size_t place) const {
    return place < blocks_.size() ? static_cast<std::uint8_t>(blocks_[place]) : 0;
  }

  void read_group(unsigned bits, std::span<std::uint8_t> deltas) {
    if (bits == 0) return;
    const std::size_t start = skip(kDeltaGroup * bits / 8);
    const unsigned all_set = (1U << bits) - 1;
    for (unsigned i = 0; i < kDeltaGroup; ++i) {
      // Single bits are stored from the low end of a byte, and longer deltas from the high end.
      const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
      const unsigned delta = (byte_at(start + i * bits / 8) >> shift) & all_set;
      deltas[i] =
          bits < 8 && delta == all_set ? byte_at(next_++) : static_cast<std::uint8_t>(delta);
    }
  }

  ByteView blocks_;
  std::size_t next_ = 0;
};

/// Returns the four bytes that follow `last`, in a channel of that mode.
std::uint32_t after_delta(std::uint32_t last, std::uint32_t delta, unsigned mode) {
  if ((mode & 15U) == 2) return last ^ std::rotr(delta, static_cast<int>(mode >> 4U));
  const unsigned bits = mode == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t next = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = (delta >> shift) & mask;
    const std::uint32_t step = (zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U;
    next |= (((last >> shift) + step) & mask) << shift;
  }
  return next;
}

template <class Component>
void decode_colours(Bytes& bytes) {
  constexpr float kLargest = std::numeric_limits<Component>::max();
  std::array<Component, 4> colour{};
  for (std::size_t start = 0; start < bytes.size(); start += sizeof(colour)) {
    std::memcpy(colour.data(), &bytes[start], sizeof(colour));
    const unsigned range = (std::bit_floor(colour[3] | 1U) << 1U) - 1;
    const int luma = colour[0];
    const int orange = static_cast<std::make_signed_t<Component>>(colour[1]) + 0;
    const int green = static_cast<std::make_signed_t<Component>>(colour[2]) + 0;
    const unsigned alpha = colour[3] & (range >> 1U);
    const std::array values{luma + orange - green, luma + green, luma - orange - green,
                            static_cast<int>(alpha << 1U | (alpha & 1U))};
    std::ranges::transform(values, colour.begin(), [&](int value) {
      const float scaled = static_cast<float>(value) * (kLargest / static_cast<float>(range));
      return static_cast<Component>(std::clamp(std::round(scaled), 0.0F, kLargest));
    });
    std::memcpy(&bytes[start], colour.data(), sizeof(colour));
  }
}

}  // namespace

bool is_newer_attribute_stream(ByteView packed) { return packed.starts_with('\xA1'); }

bool decode_attribute_stream(ByteView packed, std::size_t stride, Bytes& bytes) {
  const std::size_t channels = stride / 4;
  const std::size_t tail = std::max(stride + channels, kShortestTail);
  if (packed.size() <= tail) return false;
  const ByteView modes = packed.substr(packed.size() - channels);
  std::vector<std::uint32_t> last(channels);
  std::memcpy(last.data(), &packed[packed.size() - channels - stride], stride);

  DeltaReader reader(packed.substr(1, packed.size() - 1 - tail));
  const std::size_t count = bytes.size() / stride;
  const std::size_t block = std::min(8192 / stride / kDeltaGroup * kDeltaGroup, kLargestBlock);
  std::array<Deltas, 4> deltas{};
  for (std::size_t first = 0; first < count; first += block) {
    const std::size_t elements = std::min(block, count - first);
    const std::size_t controls = reader.skip(channels);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      const unsigned mode = static_cast<std::uint8_t>(modes[channel]);
      if (mode > 1 && (mode & 15U) != 2) return false;
      for (std::size_t byte = 0; byte < 4; ++byte) {
        reader.read(reader.two_bits(controls + channel, byte), elements, deltas[byte]);
      }
      for (std::size_t i = 0; i < elements; ++i) {
        const auto delta = std::bit_cast<std::uint32_t>(
            std::array{deltas[0][i], deltas[1][i], deltas[2][i], deltas[3][i]});
        last[channel] = after_delta(last[channel], delta, mode);
        std::memcpy(&bytes[(first + i) * stride + 4 * channel], &last[channel], 4);
      }
    }
  }
  return reader.is_finished();
}

void decode_colour_filter(std::size_t stride, Bytes& bytes) {
  stride == 4 ? decode_colours<std::uint8_t>(bytes) : decode_colours<std::uint16_t>(bytes);
}

}  // namespace clothbake::gltf
