#include "io/files/fingerprint.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <xxhash.h>

#include <memory>

#include "core/base/cancellation.h"
#include "io/files/descriptor.h"
#include "io/files/patterns.h"

namespace clothbake {
namespace {

Journal* open_journal = nullptr;

std::string as_hexadecimal(const XXH128_hash_t& hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

/// `..` stays, since it may lead out of a symbolic link.
Path plain_path(const Path& path) {
  Path plain;
  for (const Path& part : path) {
    if (part != ".") plain /= part;
  }
  return plain;
}

}  // namespace

std::string hash_of(ByteView bytes) {
  return as_hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

Fingerprint fingerprint_of_file(const Path& path) {
  std::error_code error;
  if (!is_regular_file(path, error)) return {};
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (!file.is_open() || XXH3_128bits_reset(state.get()) != XXH_OK) return {};
  Bytes chunk(std::size_t{1} << 16U, '\0');
  for (std::size_t size = 0;;) {
    const ssize_t count = read(file.number(), chunk.data(), chunk.size());
    throw_if_cancelled();
    if (count < 0) return {};
    if (count == 0) return {size, as_hexadecimal(XXH3_128bits_digest(state.get()))};
    XXH3_128bits_update(state.get(), chunk.data(), static_cast<std::size_t>(count));
    size += static_cast<std::size_t>(count);
  }
}

Journal::Journal() { open_journal = this; }
Journal::~Journal() { open_journal = nullptr; }

void Journal::note_read(const Path& path, ByteView content) {
  if (open_journal != nullptr) {
    open_journal->files_.try_emplace(plain_path(path), fingerprint_of(content));
  }
}

void Journal::note_file(const Path& path) {
  if (open_journal == nullptr || open_journal->files_.contains(plain_path(path))) return;
  open_journal->files_[plain_path(path)] = fingerprint_of_file(path);
  if (const std::optional<Path> namesake = find_in_any_case({}, plain_path(path))) {
    note_file(*namesake);
  }
}

}  // namespace clothbake
