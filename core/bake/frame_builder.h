// Turns simulation snapshots into finished frames: skins the render meshes, adds the cloth's
// offsets, and passes the result to the sinks.
#pragma once

#include "core/cloth/thread_tuner.h"
#include "core/frames/frame_sink.h"
#include "core/garment/garment.h"

namespace clothbake {

/// Holds a mesh node that is ready to be skinned.
struct SkinnedNode {
  Index node;
  Skinner skinner;
  std::size_t main_entry;  ///< The skinning palette entry with the most weight on the mesh.
};

SkinnedNode skinned_node(const Scene& scene, Index node);

/// Makes the frames of one take from its snapshots, and hands them to sinks.
class FrameBuilder {
 public:
  /// Calls `begin_take` on each sink. The arguments must outlive the builder.
  FrameBuilder(const Scene& scene, std::span<const SkinnedNode> skinned_nodes,
               std::span<const Garment> garments, double metres_per_unit, const Take& take,
               std::span<FrameSink* const> sinks);

  /// Builds the snapshot's frame and writes it to every sink. Throws an input error if a vertex is
  /// not finite or is too large.
  void write(const Snapshot& snapshot);

 private:
  void make_meshes(const Snapshot& snapshot);
  void make_mesh(const SkinnedNode& skinned, const Snapshot& snapshot, BakedMesh& mesh);

  /// Adds the cloth's offsets to `shape`, which is the binding's render mesh skinned in `pose`, and
  /// rotates its normals and tangents to match.
  void apply_cloth(const Garment& garment, const RenderBinding& render_binding, const Pose& pose,
                   const ClothState& cloth, Shape& shape);

  const Scene& scene_;
  std::span<const SkinnedNode> skinned_nodes_;
  std::span<const Garment> garments_;
  float units_per_metre_;
  const Take& take_;
  std::span<FrameSink* const> sinks_;
  Detail detail_ = Detail::kPositions;
  /// A frame has many short parallel loops, each of which may wait long on a busy machine.
  ThreadTuner thread_tuner_;

  // Buffers that are reused from frame to frame, to avoid allocation.
  Frame frame_;
  Shape wrapped_skin_;
  std::vector<Vec3> wrapped_offsets_;
  Relaxer relaxer_;
};

}  // namespace clothbake
