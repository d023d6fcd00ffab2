// The user's options for how a bake is stored: error tolerances, morph target limits, compression
// and attributes to leave out. io/spec/read_packing.h reads them from a spec.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/settings/bake_settings.h"

namespace clothbake {

/// The most morph targets per mesh that every player supports.
constexpr std::size_t kPortableTargets = 256;

/// The most that three.js can play on phones that have 256 uniform vectors in all.
constexpr std::size_t kPhoneTargets = 240;

constexpr std::size_t kMostClothBones = 256;

/// The highest allowed `max_targets`. Players hold a weight for each target at each key, and count
/// those weights in 32 bits.
constexpr std::size_t kMostTargets = 40'000;

/// How baked geometry is stored. A format ignores the options that do not apply to it.
struct CompressionOptions {
  /// Whether a glTF keeps the input's skin and clips, with morph targets added for the cloth.
  bool keeps_skin = false;
  /// The largest position error allowed, in metres; 0 is lossless. Unset is lossless too, but falls
  /// back to 1 mm if a kept skin would need too many morph targets.
  std::optional<double> tolerance;
  /// The largest normal error allowed, in degrees. It applies only to lossy output.
  double normal_tolerance = 3.0;
  /// The most morph targets that one mesh may have.
  std::size_t max_targets = kPortableTargets;
  /// Whether the chosen engine supports no more than `kPortableTargets`.
  bool is_at_engine_limit = false;
  bool uses_meshopt = false;
  /// Whether to read a lossless file back and verify it. A lossy file is always verified.
  bool verifies = false;
  bool has_normals = true;
  bool drops_paint = false;  ///< Whether to leave out the painted attributes that maps read.
  /// The attributes to leave out, as names or wildcard patterns.
  std::vector<std::string> dropped_attributes;
  /// The most bones that carry each garment's cloth, in place of morph targets; 0 for none.
  std::size_t cloth_bones = 0;
  bool drops_clips = false;        ///< Whether a kept skin leaves out the clips that are not baked.
  bool has_dense_weights = false;  ///< Whether the player cannot read a sparse track of weights.
  bool keeps_polygons = false;     ///< Whether USD has an FBX's or OBJ's own polygons.
  /// The metres in a unit of Alembic and USD; unset keeps the scene's.
  std::optional<double> output_unit;
  int first_frame = 0;  ///< The frame at which Alembic and USD start.
  /// The most morph targets on a mesh of a plain cache, where that is less than `max_targets`.
  std::size_t max_cache_targets = kMostTargets;
};

inline bool is_lossy(const CompressionOptions& packing) {
  return packing.tolerance.value_or(0.0) > 0;
}

/// Returns the names of the attributes to leave out of a cache, with patterns and `drops_paint`
/// resolved. UV sets are never among them.
std::vector<std::string> dropped_attributes(const CompressionOptions& packing, const Scene& scene,
                                            const BakeSettings& settings);

}  // namespace clothbake
