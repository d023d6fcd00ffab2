#include "io/files/fingerprint.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <memory>

#include "core/base/cancellation.h"
#include "io/platform/descriptor.h"

namespace clothbake {
namespace {

std::string as_hexadecimal(const XXH128_hash_t& hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string hash_of(ByteView bytes) {
  return as_hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

Fingerprint fingerprint_of_file(const Path& path) {
  std::error_code error;
  if (!is_regular_file(path, error)) return {};
  const Descriptor file = open_for_reading(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (!file.is_open() || XXH3_128bits_reset(state.get()) != XXH_OK) return {};
  Bytes chunk(std::size_t{1} << 16U, '\0');
  for (std::size_t size = 0;;) {
    const std::optional<std::size_t> count = file.read(chunk);
    throw_if_cancelled();
    if (!count) return {};
    if (count == 0) return {size, as_hexadecimal(XXH3_128bits_digest(state.get()))};
    XXH3_128bits_update(state.get(), chunk.data(), *count);
    size += *count;
  }
}

}  // namespace clothbake
