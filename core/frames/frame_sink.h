// Defines a baked frame and the interface that receives frames one at a time. File writers, metrics
// and pictures all implement it.
#pragma once

#include <vector>

#include "core/frames/snapshot.h"
#include "core/frames/takes.h"

namespace clothbake {

/// Holds one mesh node's vertices in one frame. They are finite, in world space and in the file's
/// units.
struct BakedMesh {
  Index node = 0;
  Shape shape;
  bool mirrored = false;  ///< Whether its transform is a mirror, which reverses the winding.
  Matrix world{1.0};      ///< The node's world matrix.
};

/// Holds one baked frame. A sink must copy whatever it needs after `write` returns.
struct Frame {
  double time = 0.0;              ///< Seconds into the clip.
  std::vector<BakedMesh> meshes;  ///< In the order of the scene's mesh nodes.
  const Pose* pose = nullptr;     ///< The pose of the whole scene.
  /// The capsule colliders in the meshes' space; empty unless `draws_colliders` is set.
  std::vector<Capsule> capsules;
  std::span<const ClothState> cloths;  ///< Each garment's state. It lives as long as `pose`.
};

/// Receives the frames of a bake as they are made, to write, measure or draw them.
class FrameSink {
 public:
  FrameSink() = default;
  FrameSink(const FrameSink&) = delete;
  FrameSink& operator=(const FrameSink&) = delete;
  virtual ~FrameSink() = default;

  /// Returns which vertex attributes the sink needs. The shapes that it gets may have more.
  [[nodiscard]] virtual Detail detail() const { return Detail::kPositions; }

  /// Returns whether the sink needs this mesh node. A node that no sink needs has an empty shape.
  [[nodiscard]] virtual bool reads(Index /*node*/) const { return true; }

  /// Prepares the sink for a take, before the take's first frame is written.
  virtual void begin_take(const Take& /*take*/) {}
  virtual void write(const Frame& frame) = 0;
};

}  // namespace clothbake
