#pragma once

#include <vector>

#include "core/bake/snapshot.h"
#include "core/bake/takes.h"

namespace clothbake {

/// A mesh node in one frame: in world space, in the file's units, and finite.
struct BakedMesh {
  Index node = 0;
  Shape shape;
  bool mirrored = false;  ///< Whether its triangles now wind the other way.
  Matrix world{1.0};      ///< Of its node.
};

struct Frame {
  double time = 0.0;              ///< Seconds into the clip.
  std::vector<BakedMesh> meshes;  ///< In the order of the scene's mesh nodes.
  const Pose* pose = nullptr;     ///< Of the whole scene.
  std::vector<Capsule> capsules;  ///< The colliders, in the meshes' space, if they are to be drawn.
  std::span<const ClothState> cloths;  ///< For each garment. It lasts as long as `pose`.
};

/// Where frames go as they are made: a file, a measure, a picture.
class FrameSink {
 public:
  FrameSink() = default;
  FrameSink(const FrameSink&) = delete;
  FrameSink& operator=(const FrameSink&) = delete;
  virtual ~FrameSink() = default;

  /// What the sink reads. Shapes may have more.
  [[nodiscard]] virtual Detail detail() const { return Detail::kPositions; }

  /// Whether it reads this mesh node. One that no sink reads has an empty shape.
  [[nodiscard]] virtual bool reads(Index /*node*/) const { return true; }

  virtual void begin_take(const Take& /*take*/) {}
  virtual void write(const Frame& frame) = 0;
};

}  // namespace clothbake
