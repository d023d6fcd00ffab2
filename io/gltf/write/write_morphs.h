// Writes morph target offsets and morph weights as glTF accessors, in dense, sparse or quantised
// form, and estimates their size.
#pragma once

#include <optional>

#include "core/pack/frame_sequence.h"
#include "core/pack/morphs.h"
#include "io/gltf/write/assembler.h"
#include "io/sinks/compression_options.h"

namespace clothbake::gltf {

/// Writes the offsets of morph targets as accessors.
class OffsetWriter {
 public:
  /// Writes to `out`, which must outlive this object. With `leaves_zeros_out`, offsets that are
  /// mostly 0 go in sparse accessors.
  OffsetWriter(Assembler& out, bool leaves_zeros_out)
      : out_(out), leaves_zeros_out_(leaves_zeros_out) {}

  /// Writes the target's offsets for `segment`, and returns the accessor. A `unit` above 0 is the
  /// scale of the mesh's node: positions are divided by it, which lets them be stored as integers.
  std::size_t add(const Target& target, const Segment& segment, float unit);

  /// Returns an accessor of all-zero offsets. Calls with the same arguments share one.
  std::size_t zeros(std::size_t count, std::size_t channels = 3);

  /// Adds zeros to each of a primitive's `targets` for the attributes in `channels` that it lacks.
  /// Some players read a missing one as the base's values.
  void fill_gaps(Json& targets, const std::map<std::string, std::size_t>& channels,
                 std::size_t count);

 private:
  std::optional<Json> as_integers(std::span<const Vec3> offsets, const Segment& segment, float step,
                                  float unit);
  Json as_sparse(std::span<const Vec3> offsets);

  Assembler& out_;
  bool leaves_zeros_out_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> zeros_;
};

/// Adds an accessor with `width` weights for each of `keys`, and returns its index. Weights that a
/// key does not list are 0.
std::size_t add_weights(std::span<const WeightKey> keys, std::size_t width, Assembler& out);

/// The same, but never sparse if the engine of `packing` could not read that.
std::size_t add_weights(std::span<const WeightKey> keys, std::size_t width,
                        const CompressionOptions& packing, Assembler& out);

/// Appends `name` to the list `names`, with a number after it if the list has it already.
void add_target_name(const std::string& name, std::set<std::string>& taken, Json& names);

/// Returns a morph target's name: its take and frame if it stands for one, or else `cloth_NUMBER`.
std::string target_name(const Target& target, std::size_t number,
                        std::span<const FrameRef> frame_refs, std::span<const Take> takes);

/// Calls `visit(take, keys)` for each take that has any of `keys`, with that take's keys. `keys`
/// must be in frame order.
template <class Visit>
void for_each_take(std::span<const WeightKey> keys, std::span<const FrameRef> frame_refs,
                   const Visit& visit) {
  const auto take_of = [&](const WeightKey& key) { return frame_refs[key.frame].take; };
  while (!keys.empty()) {
    const std::span<const WeightKey> own(
        keys.begin(), std::ranges::upper_bound(keys, take_of(keys[0]), {}, take_of));
    visit(take_of(keys[0]), own);
    keys = keys.subspan(own.size());
  }
}

/// Estimates the bytes that `morphs` take in a file, including their JSON. `unit` is the scale of
/// the mesh's node, or 0, as in `OffsetWriter::add`.
std::size_t stored_size(std::span<const Segment> segments, const Morphs& morphs, float unit,
                        bool compresses);

}  // namespace clothbake::gltf
