// Morph targets and their weights as accessors.
#pragma once

#include <optional>

#include "core/pack/morphs.h"
#include "core/pack/reel.h"
#include "io/gltf/assembler.h"

namespace clothbake::gltf {

class OffsetWriter {
 public:
  /// With `leaves_zeros_out`, offsets that are mostly 0 go in sparse accessors.
  OffsetWriter(Assembler& out, bool leaves_zeros_out)
      : out_(out), leaves_zeros_out_(leaves_zeros_out) {}

  /// Returns the accessor for the target's share of `segment`. A `unit` above 0 is the scale of the
  /// mesh's node, which positions are divided by, and lets them be stored as integers.
  std::size_t add(const Target& target, const Segment& segment, float unit);

  /// An accessor of no offsets, which all that ask for the same share.
  std::size_t zeros(std::size_t count, std::size_t channels = 3);

 private:
  std::optional<Json> as_integers(std::span<const Vec3> offsets, const Segment& segment, float step,
                                  float unit);
  Json as_sparse(std::span<const Vec3> offsets);

  Assembler& out_;
  bool leaves_zeros_out_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> zeros_;
};

/// Adds an accessor with `width` weights for each of `keys`. Those that no key names are 0.
std::size_t add_weights(std::span<const WeightKey> keys, std::size_t width, Assembler& out);

/// What a morph target is called: after its frame, or else after its `number`.
std::string target_name(const Target& target, std::size_t number, std::span<const Cue> cues,
                        std::span<const Take> takes);

/// Calls `visit(take, keys)` for each take that `keys` reach into, with its share of them.
template <class Visit>
void for_each_take(std::span<const WeightKey> keys, std::span<const Cue> cues, const Visit& visit) {
  const auto take_of = [&](const WeightKey& key) { return cues[key.frame].take; };
  while (!keys.empty()) {
    const std::span<const WeightKey> own(
        keys.begin(), std::ranges::upper_bound(keys, take_of(keys[0]), {}, take_of));
    visit(take_of(keys[0]), own);
    keys = keys.subspan(own.size());
  }
}

/// About the bytes that `morphs` take in a file, with their JSON. See `OffsetWriter` for the unit.
std::size_t stored_size(std::span<const Segment> segments, const Morphs& morphs, float unit,
                        bool compresses);

}  // namespace clothbake::gltf
