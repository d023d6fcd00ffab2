// Gives the stored pose of a few nodes, without the cost of posing a whole scene.
#pragma once

#include <unordered_map>

#include "core/scene/scene.h"

namespace clothbake {

/// The world matrices of `stored_pose`, each worked out when it is first asked for.
class StoredWorlds {
 public:
  /// `scene` must outlive this object.
  explicit StoredWorlds(const Scene& scene) : scene_(scene) {}

  const Matrix& of(Index node);

 private:
  const Scene& scene_;
  std::unordered_map<Index, Matrix> known_;
};

}  // namespace clothbake
