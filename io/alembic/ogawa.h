// Ogawa, the container of an Alembic file: a tree of groups, whose leaves are blobs of bytes.
#pragma once

#include <cstdint>

#include "io/files/output.h"

namespace clothbake::alembic {

/// The position of a group or, with the top bit set, of a blob.
using Reference = std::uint64_t;

constexpr Reference kEmptyBlob = Reference{1} << 63U;

/// Appends the bytes of `number` to `bytes`.
template <class Number>
void append_number(Number number, Bytes& bytes) {
  bytes += bytes_of(std::span(&number, 1));
}

/// Streams a tree to disk. Children are added before their parents.
class OgawaWriter {
 public:
  explicit OgawaWriter(const Path& path);

  /// Adds one blob that holds `head` and then `rest`.
  Reference add_blob(ByteView head, ByteView rest = {});
  Reference add_group(std::span<const Reference> children);

  /// Returns the finished file, still open.
  OutputFile finish(Reference root);

 private:
  OutputFile file_;
};

/// Reads a tree. Whatever leads out of the file is an input error.
class OgawaReader {
 public:
  /// `file` must outlive the reader and the blobs that it returns.
  explicit OgawaReader(ByteView file);

  [[nodiscard]] Reference root() const;
  [[nodiscard]] std::size_t child_count(Reference group) const;
  [[nodiscard]] Reference child(Reference group, std::size_t index) const;
  [[nodiscard]] ByteView blob(Reference blob) const;

 private:
  ByteView file_;
};

/// Removes `size` bytes from the front of `bytes`, and returns them. Too few is an input error.
ByteView take_bytes(ByteView& bytes, std::uint64_t size);

}  // namespace clothbake::alembic
