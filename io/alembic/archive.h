// Alembic's objects and properties, and how they are laid out in an Ogawa tree. The samples are
// written as they come; only their positions are kept until the end.
#pragma once

#include "core/base/vectors.h"
#include "io/alembic/ogawa.h"

namespace clothbake::alembic {

enum class PropertyKind : std::uint32_t { kCompound, kScalar, kArray };
enum class NumberType : std::uint32_t {
  kInt8 = 2,
  kUint32 = 5,
  kInt32 = 6,
  kFloat = 10,
  kDouble = 11
};

// The flags and fields of a property's header.
constexpr std::uint32_t kHasTimeSampling = 1U << 8U;
constexpr std::uint32_t kHasChangedRange = 1U << 9U;
constexpr std::uint32_t kIsHomogeneous = 1U << 10U;
constexpr std::uint32_t kIsConstant = 1U << 11U;
constexpr std::uint32_t kInlineMetadata = 255;

constexpr std::size_t kKeySize = 16;  ///< Each sample begins with a hash of this many bytes.

/// The values of one property through time.
struct Samples {
  std::vector<Reference> blobs;
  Bytes last_key;
  Bytes hash;  ///< Of all of them.
};

struct Property {
  std::string name;
  std::string metadata;
  PropertyKind kind = PropertyKind::kCompound;
  NumberType type = NumberType::kFloat;
  std::uint32_t extent = 1;  ///< The numbers in an element.
  Samples samples;
  std::vector<Property> members;  ///< Of a compound.
};

struct Object {
  std::string name;
  std::string metadata;
  std::vector<Property> properties;
  std::vector<Object> children;
};

class ArchiveWriter {
 public:
  explicit ArchiveWriter(const Path& path) : ogawa_(path) {}

  /// Adds the next of the `samples`. One that equals the last takes no room.
  void add_sample(ByteView data, Samples& samples);

  /// Returns the samples of a property that never changes.
  Samples constant(ByteView data);

  /// Writes the tree under `top`, whose samples are `frames` frames from `first_frame` on. Returns
  /// the file, still open.
  OutputFile finish(const Object& top, double fps, int first_frame, std::size_t frames);

 private:
  /// These add to `hash` what identifies the content that they write.
  Reference write_object(const Object& object, Bytes& hash);
  Reference write_compound(std::span<const Property> members, Bytes& hash);
  Reference write_samples(const Property& property);

  OgawaWriter ogawa_;
};

}  // namespace clothbake::alembic
