#include "io/alembic/archive.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace clothbake::alembic {
namespace {

constexpr std::int32_t kLibraryVersion = 10805;
constexpr std::uint32_t kWideIntegers = 2U << 2U;

/// Readers pass keys on unchecked, so any hash of the content serves.
Bytes key_of(ByteView data) {
  Bytes key;
  append_number(XXH3_128bits(data.data(), data.size()), key);
  return key;
}

void append_text(std::string_view text, Bytes& bytes) {
  append_number(static_cast<std::uint32_t>(text.size()), bytes);
  bytes += text;
}

bool is_constant(const Samples& samples) { return samples.blobs.front() == samples.blobs.back(); }

void append_header(const Property& property, Bytes& headers) {
  std::uint32_t flags =
      static_cast<std::uint32_t>(property.kind) | kWideIntegers | kInlineMetadata << 20U;
  const bool has_samples = property.kind != PropertyKind::kCompound;
  if (has_samples) {
    flags |= static_cast<std::uint32_t>(property.type) << 4U | property.extent << 12U |
             kHasTimeSampling | kIsHomogeneous | (is_constant(property.samples) ? kIsConstant : 0);
  }
  append_number(flags, headers);
  if (has_samples) {
    append_number(static_cast<std::uint32_t>(property.samples.blobs.size()), headers);
    append_number(std::uint32_t{1}, headers);  // The time sampling of the frames.
  }
  append_text(property.name, headers);
  append_text(property.metadata, headers);
}

void append_time_sampling(std::size_t samples, double step, double start, Bytes& bytes) {
  append_number(static_cast<std::uint32_t>(samples), bytes);
  append_number(step, bytes);
  append_number(std::uint32_t{1}, bytes);
  append_number(start, bytes);
}

}  // namespace

void ArchiveWriter::add_sample(ByteView data, Samples& samples) {
  Bytes key = key_of(data);
  samples.blobs.push_back(key == samples.last_key ? samples.blobs.back()
                                                  : ogawa_.add_blob(key, data));
  samples.hash = key_of(samples.hash + key);
  samples.last_key = std::move(key);
}

Samples ArchiveWriter::constant(ByteView data) {
  Samples samples;
  add_sample(data, samples);
  return samples;
}

Reference ArchiveWriter::write_samples(const Property& property) {
  std::vector<Reference> children;
  for (const Reference blob : property.samples.blobs) {
    children.push_back(blob);
    // A flat list needs no dimensions.
    if (property.kind == PropertyKind::kArray) children.push_back(kEmptyBlob);
    if (is_constant(property.samples)) break;
  }
  return ogawa_.add_group(children);
}

Reference ArchiveWriter::write_compound(std::span<const Property> members, Bytes& hash) {
  std::vector<Reference> children;
  Bytes headers;
  for (const Property& each : members) {
    children.push_back(each.kind == PropertyKind::kCompound ? write_compound(each.members, hash)
                                                            : write_samples(each));
    append_header(each, headers);
    hash += each.samples.hash;
  }
  hash += headers;
  if (!members.empty()) children.push_back(ogawa_.add_blob(headers));
  return ogawa_.add_group(children);
}

Reference ArchiveWriter::write_object(const Object& object, Bytes& hash) {
  Bytes of_properties;
  Bytes of_children;
  Bytes headers;
  std::vector<Reference> children{write_compound(object.properties, of_properties)};
  for (const Object& child : object.children) {
    children.push_back(write_object(child, of_children));
    append_text(child.name, headers);
    append_number(static_cast<std::uint8_t>(kInlineMetadata), headers);
    append_text(child.metadata, headers);
  }
  const Bytes hashes = key_of(of_properties) + key_of(of_children + headers);
  hash += hashes;
  children.push_back(ogawa_.add_blob(headers, hashes));
  return ogawa_.add_group(children);
}

OutputFile ArchiveWriter::finish(const Object& top, double fps, int first_frame,
                                 std::size_t frames) {
  Bytes samplings;
  append_time_sampling(1, 1.0, 0.0, samplings);
  append_time_sampling(frames, 1 / fps, first_frame / fps, samplings);
  Bytes hash;
  const std::array root{
      ogawa_.add_blob(bytes_of(std::array<std::int32_t, 1>{0})),
      ogawa_.add_blob(bytes_of(std::array{kLibraryVersion})),
      write_object(top, hash),
      ogawa_.add_blob(fmt::format(
          "_ai_AlembicVersion=Alembic 1.8.5;_ai_Application=clothbake " CLOTHBAKE_VERSION
          ";_ai_DCC_FPS={}",
          fps)),
      ogawa_.add_blob(samplings),
      kEmptyBlob};
  return ogawa_.finish(ogawa_.add_group(root));
}

}  // namespace clothbake::alembic
