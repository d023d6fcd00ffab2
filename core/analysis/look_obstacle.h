// Holds a mesh that a garment may be seen to cross. All garments share it, so that it is posed once
// in a frame however many there are.
#pragma once

#include "core/frames/frame_sink.h"
#include "core/geometry/triangle_tree.h"

namespace clothbake {

class LookObstacle {
 public:
  /// Holds the mesh in one of its two states.
  struct Posed {
    std::vector<Vec3> points;
    TriangleTree tree;
    Bounds bounds;
  };

  /// `triangles` are some or all of the node's, and `bind` is its bind shape.
  LookObstacle(const Scene& scene, Index node, std::span<const Vec3> bind,
               std::span<const Triangle> triangles);

  /// Moves it to `frame` of `take`, unless it is there already.
  void pose(const Take& take, const Frame& frame);

  [[nodiscard]] Index node() const { return node_; }
  /// Returns it with plain skinning.
  [[nodiscard]] const Posed& plain() const { return plain_; }
  /// Returns it as it is drawn, with any cloth of its own.
  [[nodiscard]] const Posed& drawn() const { return is_baked_ ? drawn_ : plain_; }

 private:
  Index node_;
  Skinner skinner_;
  Posed plain_;
  Posed drawn_;
  bool is_baked_ = false;
  std::pair<const Take*, double> posed_at_{nullptr, 0.0};
};

}  // namespace clothbake
