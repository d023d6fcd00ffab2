#include "io/files/input.h"

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "io/files/input_tracker.h"
#include "io/platform/descriptor.h"
#include "io/platform/text_encoding.h"

namespace clothbake {

Bytes read_file(const Path& path, std::size_t most_bytes) {
  const auto refuse = [&](const std::string& reason) {
    throw_if_cancelled();
    fail(Fault::kInput, "cannot read {}: {}", path.string(), reason);
  };
  const auto require_room = [&](std::size_t size) {
    if (size > most_bytes) refuse(fmt::format("it is past the limit of {} MiB", most_bytes >> 20U));
  };
  const Descriptor file = open_for_reading(path);
  const std::optional<std::size_t> expected = file.is_open() ? file.size() : std::nullopt;
  if (!expected) refuse(system_reason());
  require_room(*expected);

  Bytes bytes(*expected + 4096, '\0');
  for (std::size_t size = 0;;) {
    const std::optional<std::size_t> count = file.read(std::span(bytes).subspan(size));
    if (!count) refuse(system_reason());
    if (count == 0) {
      bytes.resize(size);
      if (bytes.starts_with("version https://git-lfs.github.com/spec/")) {
        refuse("it is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`");
      }
      InputTracker::note_read(path, bytes);
      return bytes;
    }
    size += *count;
    require_room(size);
    if (size == bytes.size()) bytes.resize(std::min(2 * size, most_bytes + 1));
  }
}

std::string read_text(const Path& path, std::size_t most_bytes) {
  std::optional<std::string> text = decode_text(read_file(path, most_bytes));
  if (!text) {
    fail(Fault::kInput, "{}: it is not text in a known encoding; save it as UTF-8", path.string());
  }
  return std::move(*text);
}

}  // namespace clothbake
