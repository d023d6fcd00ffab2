#include "io/alembic/read.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/frames/takes.h"
#include "io/files/size_limits.h"

namespace clothbake::alembic {
namespace {

constexpr std::size_t kMostObjects = 1'000'000;
constexpr std::size_t kDeepestObject = 256;
constexpr std::size_t kMostMembers = 256;  ///< No more of a compound's are searched.

/// Removes an unsigned integer of `width` bytes from the front of `bytes`, and returns it.
std::uint32_t take_integer(ByteView& bytes, std::size_t width) {
  std::uint32_t value = 0;
  std::memcpy(&value, take_bytes(bytes, width).data(), width);
  return value;
}

ByteView take_text(ByteView& bytes, std::size_t width) {
  return take_bytes(bytes, take_integer(bytes, width));
}

std::vector<Vec3> as_vectors(ByteView bytes) {
  std::vector<Vec3> vectors(bytes.size() / sizeof(Vec3));
  if (!vectors.empty()) std::memcpy(vectors.data(), bytes.data(), vectors.size() * sizeof(Vec3));
  return vectors;
}

}  // namespace

Cache::Cache(ByteView file) : ogawa_(file) {
  read_object(ogawa_.child(ogawa_.root(), 2), "", "", 0);
  if (meshes_.empty()) fail(Fault::kInput, "it has no polygon mesh");
  require_at_most(frames_, kMostFrames, "frames");
  require_at_most(point_count(play()), kMostVertices, "points");
}

void Cache::read_object(Reference object, const std::string& name, const std::string& parent,
                        std::size_t depth) {
  require_at_most(++objects_, kMostObjects, "or more objects");
  require_at_most(depth, kDeepestObject, "or more levels of objects");
  const std::size_t count = ogawa_.child_count(object);
  if (count == 0) return;
  const Reference properties = ogawa_.child(object, 0);
  if (find_member(find_member(properties, ".xform").group, "isNotConstantIdentity").flags != 0) {
    fail(Fault::kInput, "{} has a transform; export the meshes in world space", in_quotes(name));
  }
  const Reference geometry = find_member(properties, ".geom").group;
  if (const Stored points = find_member(geometry, "P");
      points.samples > 0 && find_member(geometry, ".faceCounts").samples > 0) {
    meshes_.push_back({name == parent + "Shape" ? parent : name, points,
                       find_member(find_member(geometry, "N").group, ".vals"),
                       sample(points, 0).size() / sizeof(Vec3)});
    frames_ = std::max(frames_, points.samples);
  }
  ByteView headers = ogawa_.blob(ogawa_.child(object, count - 1));
  for (std::size_t i = 1; i + 1 < count; ++i) {
    constexpr std::size_t kLongestName = 1024;
    const std::string own(take_text(headers, 4).substr(0, kLongestName));
    if (take_integer(headers, 1) == kInlineMetadata) take_text(headers, 4);
    read_object(ogawa_.child(object, i), own, name, depth + 1);
  }
}

Cache::Stored Cache::find_member(Reference compound, std::string_view name) const {
  const std::size_t count = ogawa_.child_count(compound);
  ByteView headers = count == 0 ? ByteView() : ogawa_.blob(ogawa_.child(compound, count - 1));
  for (std::size_t i = 0; i + 1 < count && i < kMostMembers; ++i) {
    Stored stored{ogawa_.child(compound, i), take_integer(headers, 4)};
    const std::size_t width = std::size_t{1} << std::min(stored.flags >> 2U & 3U, 2U);
    if ((stored.flags & 3U) != static_cast<std::uint32_t>(PropertyKind::kCompound)) {
      stored.samples = take_integer(headers, width);
      if ((stored.flags & kHasChangedRange) != 0) {
        stored.first_changed = take_integer(headers, width);
        stored.last_changed = take_integer(headers, width);
      } else if ((stored.flags & kIsConstant) == 0) {
        stored.first_changed = 1;
        stored.last_changed = stored.samples - 1;
      }
      if ((stored.flags & kHasTimeSampling) != 0) take_integer(headers, width);
    }
    if (take_text(headers, width) == name) return stored;
    if ((stored.flags >> 20U & 255U) == kInlineMetadata) take_text(headers, width);
  }
  return {};
}

ByteView Cache::sample(const Stored& property, std::size_t frame) const {
  if (property.samples == 0) return {};
  // Samples before the first change and after the last are not stored again.
  const std::size_t stored =
      frame < property.first_changed || property.last_changed == 0
          ? 0
          : std::min(frame, property.last_changed) - property.first_changed + 1;
  const ByteView blob = ogawa_.blob(ogawa_.child(property.group, 2 * stored));
  return blob.substr(std::min(kKeySize, blob.size()));
}

std::vector<Vec3> Cache::points(std::size_t mesh, std::size_t frame) const {
  const StoredMesh& own = meshes_.at(mesh);
  const ByteView bytes = sample(own.points, frame);
  if (bytes.size() != own.count * sizeof(Vec3)) {
    fail(Fault::kInput, "mesh {} changes its number of points in frame {}", in_quotes(own.name),
         frame);
  }
  return as_vectors(bytes);
}

std::vector<Vec3> Cache::normals(std::size_t mesh, std::size_t frame) const {
  return as_vectors(sample(meshes_.at(mesh).normals, frame));
}

Playback Cache::play() const {
  Playback playback{frames_, {}, [this](std::size_t frame) {
                      std::vector<Vec3> all;
                      for (std::size_t mesh = 0; mesh < meshes_.size(); ++mesh) {
                        std::ranges::copy(points(mesh, frame), std::back_inserter(all));
                      }
                      return all;
                    }};
  for (const StoredMesh& mesh : meshes_) playback.parts.push_back({mesh.name, mesh.count});
  return playback;
}

}  // namespace clothbake::alembic
