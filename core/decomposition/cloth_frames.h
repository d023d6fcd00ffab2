// What cloth bones are fitted to: the vertices of a garment, and where they are in each baked
// frame.
#pragma once

#include <functional>
#include <map>

#include "core/scene/scene.h"

namespace clothbake {

struct GarmentVertices {
  std::string name;
  std::map<Index, std::vector<Index>> free;  ///< For each mesh node, the vertices that may move.
};

struct BakedClip {
  const Clip* clip = nullptr;  ///< Null for the stored pose.
  std::vector<double> times;
  bool loops = false;
  /// Returns a mesh node's vertices in world space. Any number of threads may call it at once.
  std::function<std::vector<Vec3>(std::size_t frame, Index node)> positions;
};

}  // namespace clothbake
