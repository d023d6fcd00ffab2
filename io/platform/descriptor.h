// An open file descriptor, and the system calls that read and write through one. A call that fails
// leaves the cause for `system_reason`.
#pragma once

#include <cerrno>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include "io/platform/bytes.h"

namespace clothbake {

/// Returns the system's description of why its last call failed.
inline std::string system_reason() { return std::generic_category().message(errno); }

/// An open file, which is closed when its owner is destroyed.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

  /// Closes the file. Returns false if the system now reports that an earlier write failed.
  bool close();

  /// Returns the file's size in bytes, which is 0 for a pipe.
  [[nodiscard]] std::optional<std::size_t> size() const;

  /// Reads the next bytes into `buffer`, and returns how many there were. That is 0 at the end.
  [[nodiscard]] std::optional<std::size_t> read(std::span<char> buffer) const;

  /// Fills all of `buffer` from `offset` on. Returns false if it cannot.
  [[nodiscard]] bool read_at(std::size_t offset, std::span<char> buffer) const;

  /// Writes all of `bytes`. Returns false if it cannot.
  [[nodiscard]] bool write(ByteView bytes) const;

  /// Writes the few `bytes` at `offset`. Returns false if it cannot.
  [[nodiscard]] bool write_at(std::size_t offset, ByteView bytes) const;

  /// Gives the file the permissions of the one at `other`, if there is one.
  void take_permissions_of(const Path& other) const;

 private:
  int number_;
};

/// Opens a file or a pipe for reading. The result is not open if that fails.
Descriptor open_for_reading(const Path& path);

/// Opens or creates a lock file, and waits until no other process holds it. The result is not open
/// if the file cannot be written. On a file system without locks, it does not wait.
Descriptor open_locked(const Path& path);

/// Whether this user may write to the existing file or folder.
bool is_writable(const Path& path);

/// Writes all of `bytes` to standard output. Returns false if it cannot.
bool write_to_standard_output(ByteView bytes);

bool standard_error_is_terminal();

}  // namespace clothbake
