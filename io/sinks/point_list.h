// Extracts a frame's positions in the vertex order and the space that point caches store.
#pragma once

#include "core/frames/frame_sink.h"

namespace clothbake {

/// The coordinate space of a point cache's positions.
enum class Space {
  kWorld,
  kLocal  ///< The axes and units of each mesh's own node, wherever that is in the frame.
};

/// Lists a frame's points as a point cache does: one mesh after another, each in the vertex order
/// of the input file. For an FBX, the points are its control points.
class PointList {
 public:
  /// Prepares to list the meshes of `nodes`. `scene` must outlive the list.
  PointList(const Scene& scene, std::span<const Index> nodes, Space space);

  /// Returns the number of points in a frame, over all meshes.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Returns the points of the frame's mesh at index `place`. They are valid until the next call,
  /// and no longer than `frame`.
  std::span<const Vec3> points(const Frame& frame, std::size_t place);

 private:
  const Scene& scene_;
  Space space_;
  std::size_t size_ = 0;
  /// For each mesh, the vertex behind each point; empty if the baked positions serve as they are.
  std::vector<std::vector<Index>> vertices_;
  std::vector<Vec3> points_;
};

}  // namespace clothbake
