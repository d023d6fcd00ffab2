#pragma once

#include "core/bake/frame_sink.h"
#include "core/bake/garment.h"

namespace clothbake {

/// A mesh node, ready to be skinned.
struct Figure {
  Index node;
  Skinner skinner;
  std::size_t main_entry;  ///< The palette entry that carries the most of it.
};

Figure figure_of(const Scene& scene, Index node);

/// Makes the frames of one take from its snapshots, and hands them to sinks.
class Dresser {
 public:
  /// Begins the take in each sink. The arguments must outlive the dresser.
  Dresser(const Scene& scene, std::span<const Figure> figures, std::span<const Garment> garments,
          double metres_per_unit, const Take& take, std::span<FrameSink* const> sinks);

  void write(const Snapshot& snapshot);

 private:
  void make_mesh(const Figure& figure, const Snapshot& snapshot, BakedMesh& mesh);

  /// Moves `shape`, which is the wearer's mesh skinned in `pose`, onto the cloth.
  void dress(const Garment& garment, const Wearer& wearer, const Pose& pose,
             const ClothState& cloth, Shape& shape);

  const Scene& scene_;
  std::span<const Figure> figures_;
  std::span<const Garment> garments_;
  float units_per_metre_;
  const Take& take_;
  std::span<FrameSink* const> sinks_;
  Detail detail_ = Detail::kPositions;

  // Kept from frame to frame for their memory.
  Frame frame_;
  Shape riders_;
  std::vector<Vec3> ridden_;
};

}  // namespace clothbake
