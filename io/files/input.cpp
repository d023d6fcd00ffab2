#include "io/files/input.h"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <optional>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "io/files/descriptor.h"
#include "io/files/fingerprint.h"

namespace clothbake {
namespace {

bool is_ascii(ByteView text) {
  return std::ranges::all_of(text, [](unsigned char each) { return each < 0x80; });
}

/// None if `bytes` are not valid in that encoding.
std::optional<std::string> to_utf8(Bytes bytes, const char* encoding) {
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (std::bit_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(text) : std::nullopt;
}

}  // namespace

Bytes read_file(const Path& path, std::size_t most_bytes) {
  const auto refuse = [&](const std::string& reason) {
    throw_if_cancelled();
    fail(Fault::kInput, "cannot read {}: {}", path.string(), reason);
  };
  const auto require_room = [&](std::size_t size) {
    if (size > most_bytes) refuse(fmt::format("it is past the limit of {} MiB", most_bytes >> 20U));
  };
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) refuse(system_reason());
  require_room(static_cast<std::size_t>(status.st_size));

  Bytes bytes(static_cast<std::size_t>(status.st_size) + 4096, '\0');
  for (std::size_t size = 0;;) {
    const ssize_t count = read(file.number(), &bytes[size], bytes.size() - size);
    if (count < 0) refuse(system_reason());
    if (count == 0) {
      bytes.resize(size);
      if (bytes.starts_with("version https://git-lfs.github.com/spec/")) {
        refuse("it is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`");
      }
      Journal::note_read(path, bytes);
      return bytes;
    }
    size += static_cast<std::size_t>(count);
    require_room(size);
    if (size == bytes.size()) bytes.resize(std::min(2 * size, most_bytes + 1));
  }
}

std::string as_utf8(Bytes text) {
  if (is_ascii(text)) return text;
  for (const char* encoding : {"UTF-8", "CP1252"}) {
    if (std::optional<std::string> converted = to_utf8(text, encoding)) return *converted;
  }
  return to_utf8(text, "LATIN1").value_or("");
}

std::string read_text(const Path& path, std::size_t most_bytes) {
  Bytes bytes = read_file(path, most_bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (is_ascii(bytes)) return bytes;
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::optional<std::string> text = to_utf8(bytes, is_utf16 ? "UTF-16" : "UTF-8");
  if (!text && !is_utf16) text = to_utf8(bytes, "CP1252");
  if (!text) {
    fail(Fault::kInput, "{}: it is not text in a known encoding; save it as UTF-8", path.string());
  }
  return *text;
}

}  // namespace clothbake
