#include "io/platform/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

bool write_all(int file, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

}  // namespace

bool Descriptor::close() { return !is_open() || ::close(std::exchange(number_, -1)) == 0; }

std::optional<std::size_t> Descriptor::size() const {
  struct stat status {};
  if (fstat(number_, &status) != 0) return std::nullopt;
  return static_cast<std::size_t>(status.st_size);
}

std::optional<std::size_t> Descriptor::read(std::span<char> buffer) const {
  const ssize_t count = ::read(number_, buffer.data(), buffer.size());
  if (count < 0) return std::nullopt;
  return static_cast<std::size_t>(count);
}

bool Descriptor::read_at(std::size_t offset, std::span<char> buffer) const {
  for (std::size_t done = 0; done < buffer.size();) {
    const ssize_t count =
        pread(number_, &buffer[done], buffer.size() - done, static_cast<off_t>(offset + done));
    if (count <= 0) return false;
    done += static_cast<std::size_t>(count);
  }
  return true;
}

bool Descriptor::write(ByteView bytes) const { return write_all(number_, bytes); }

bool Descriptor::write_at(std::size_t offset, ByteView bytes) const {
  return pwrite(number_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) ==
         std::ssize(bytes);
}

void Descriptor::take_permissions_of(const Path& other) const {
  struct stat status {};
  if (stat(other.c_str(), &status) == 0) fchmod(number_, status.st_mode & 0777U);
}

Descriptor open_for_reading(const Path& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

Descriptor open_locked(const Path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  while (file.is_open() && flock(file.number(), LOCK_EX) != 0 && errno == EINTR) {
    throw_if_cancelled();
  }
  return file;
}

bool is_writable(const Path& path) { return access(path.c_str(), W_OK) == 0; }

bool write_to_standard_output(ByteView bytes) { return write_all(STDOUT_FILENO, bytes); }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace clothbake
