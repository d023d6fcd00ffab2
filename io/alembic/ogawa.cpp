#include "io/alembic/ogawa.h"

#include "core/base/error.h"

namespace clothbake::alembic {
namespace {

/// The mark, the byte that says that the file is finished, and the version.
constexpr ByteView kHead("Ogawa\xFF\0\1", 8);

[[noreturn]] void refuse_damage() {
  fail(Fault::kInput, "it is cut short or damaged; copy or bake it again");
}

/// Returns the items of the list at `position`, which begins with their number.
ByteView list_at(ByteView file, std::uint64_t position, std::size_t item_size) {
  if (position == 0) return {};
  take_bytes(file, position);
  const auto count = number_at<std::uint64_t>(take_bytes(file, sizeof(std::uint64_t)), 0);
  if (count > file.size() / item_size) refuse_damage();
  return file.substr(0, count * item_size);
}

}  // namespace

OgawaWriter::OgawaWriter(const Path& path) : file_(path) {
  file_.write(kHead);
  file_.write(Bytes(sizeof(Reference), '\0'));
}

Reference OgawaWriter::add_blob(ByteView head, ByteView rest) {
  if (head.empty() && rest.empty()) return kEmptyBlob;
  const Reference position = file_.size();
  file_.write(bytes_of(std::array<std::uint64_t, 1>{head.size() + rest.size()}));
  file_.write(head);
  file_.write(rest);
  return position | kEmptyBlob;
}

Reference OgawaWriter::add_group(std::span<const Reference> children) {
  if (children.empty()) return 0;
  const Reference position = file_.size();
  file_.write(bytes_of(std::array<std::uint64_t, 1>{children.size()}));
  file_.write(bytes_of(children));
  return position;
}

OutputFile OgawaWriter::finish(Reference root) {
  file_.overwrite(kHead.size(), bytes_of(std::array{root}));
  return std::move(file_);
}

OgawaReader::OgawaReader(ByteView file) : file_(file) {
  if (!file.starts_with("Ogawa")) {
    fail(Fault::kInput, "it is not an Alembic file of the Ogawa kind");
  }
  if (!file.starts_with(kHead) || file.size() < kHead.size() + sizeof(Reference)) refuse_damage();
}

Reference OgawaReader::root() const { return number_at<Reference>(file_, kHead.size()); }

std::size_t OgawaReader::child_count(Reference group) const {
  return list_at(file_, group, sizeof(Reference)).size() / sizeof(Reference);
}

Reference OgawaReader::child(Reference group, std::size_t index) const {
  if (index >= child_count(group)) refuse_damage();
  return number_at<Reference>(file_, group + (index + 1) * sizeof(Reference));
}

ByteView OgawaReader::blob(Reference blob) const { return list_at(file_, blob ^ kEmptyBlob, 1); }

ByteView take_bytes(ByteView& bytes, std::uint64_t size) {
  if (size > bytes.size()) refuse_damage();
  return std::exchange(bytes, bytes.substr(size)).substr(0, size);
}

}  // namespace clothbake::alembic
