#pragma once

#include "core/bake/frame_sink.h"

namespace clothbake {

enum class Space {
  kWorld,
  kLocal  ///< The axes and units of each mesh's own node, wherever that is in the frame.
};

/// A frame as a point cache lists it: one mesh after another, each in the order of its file.
class PointList {
 public:
  /// `scene` must outlive the list.
  PointList(const Scene& scene, std::span<const Index> nodes, Space space);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// The points of the frame's mesh at `place`. They last until the next call.
  std::span<const Vec3> points(const Frame& frame, std::size_t place);

 private:
  const Scene& scene_;
  Space space_;
  std::size_t size_ = 0;
  std::vector<std::vector<Index>>
      vertices_;  ///< For each mesh; empty if they are in order as it is.
  std::vector<Vec3> points_;
};

}  // namespace clothbake
