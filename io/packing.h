#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/bake/settings.h"

namespace clothbake {

/// The most morph targets on a mesh that every player takes.
constexpr std::size_t kPortableTargets = 256;

/// Players hold a weight for each target at each key, and count them in 32 bits.
constexpr std::size_t kMostTargets = 40'000;

/// How caches are stored. What a format has no use for, it passes over.
struct Packing {
  bool keeps_skin = false;
  /// Metres. Unset is lossless too, but gives way if a kept skin would have too many targets.
  std::optional<double> tolerance;
  double normal_tolerance = 3.0;  ///< Degrees; it counts only where there is a tolerance.
  std::size_t max_targets = kPortableTargets;
  bool is_at_engine_limit = false;  ///< Whether the engine takes no more than `kPortableTargets`.
  bool uses_meshopt = false;
  bool verifies = false;  ///< A lossy file is verified in any case.
  bool has_normals = true;
  bool drops_paint = false;  ///< Whether the attributes that maps read are left out.
  std::vector<std::string> dropped_attributes;  ///< Names or patterns.
};

inline bool is_lossy(const Packing& packing) { return packing.tolerance.value_or(0.0) > 0; }

/// The names of the scene's attributes that a cache is to do without.
std::vector<std::string> dropped_attributes(const Packing& packing, const Scene& scene,
                                            const BakeSettings& settings);

}  // namespace clothbake
