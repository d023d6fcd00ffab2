#pragma once

#include <map>
#include <span>

#include "core/bake/takes.h"
#include "core/base/worst.h"
#include "io/cache/points.h"
#include "io/character.h"
#include "io/packing.h"

namespace clothbake {

/// In metres, for each take and mesh node; the largest of any file. Vertices are the listed ones.
using PackingErrors = std::map<std::pair<const Take*, Index>, Worst>;

/// What one output file is to hold. All that it refers to must outlive the sink.
struct SinkRequest {
  const Path& path;
  const Character& source;  ///< As it was read. The takes' clips are its scene's.
  const Scene& scene;       ///< As it is baked.
  std::span<const Index> nodes;
  std::span<const Index> cloth_nodes;  ///< Those that show a garment.
  std::span<const Take> takes;
  const Packing& packing;
  std::span<const std::string> dropped_attributes;  ///< By their very names.
  Space space = Space::kWorld;                      ///< Of a point cache.
  double metres_per_unit = 1.0;
  PackingErrors* errors = nullptr;  ///< Takes those that a proof finds, unless it is null.
};

inline Detail detail_of(const SinkRequest& request) {
  return request.packing.has_normals ? Detail::kShading : Detail::kPositions;
}

inline bool shows_cloth(const SinkRequest& request, Index node) {
  return std::ranges::count(request.cloth_nodes, node) > 0;
}

inline std::size_t written_frames(const SinkRequest& request) {
  std::size_t count = 0;
  for (const Take& take : request.takes) count += written_frames(take);
  return count;
}

/// In the scene's units.
inline double tolerance_of(const SinkRequest& request) {
  return request.packing.tolerance.value_or(0.0) / request.metres_per_unit;
}

}  // namespace clothbake
