// Measures what an artist sees: the drawn mesh of a garment, compared with plain skinning of the
// same clip. It does not depend on the solver's settings or its colliders.
#pragma once

#include <optional>
#include <vector>

#include "core/analysis/look_obstacle.h"
#include "core/base/histogram.h"
#include "core/garment/garment.h"

namespace clothbake {

/// One figure for a whole take, and where it is worst.
struct LookFigure {
  double value = 0.0;
  std::size_t frame = 0;    ///< Among the written frames.
  Index vertex = kNoIndex;  ///< Of the garment's mesh; kNoIndex if the figure is 0 everywhere.
};

struct LookMetrics {
  /// An edge's gain over the longer of its skinned and its bind length, as a share of its bind
  /// length. An edge that is shorter than most counts as one of the usual length.
  LookFigure stretch_mean;
  LookFigure stretch_p99;
  /// The share of the area that is folded by 45 degrees more than both skinned and in the bind
  /// shape.
  LookFigure creased;
  /// The share of the area that crosses other meshes, less the share that does with plain skinning.
  LookFigure body_crossing;
  LookFigure self_crossing;  ///< The share that newly crosses the garment itself, likewise.
  /// How much the offset from the skin varies in the loosest tenth, as a share of the character's
  /// height.
  LookFigure swing;
  LookFigure offset;  ///< The largest distance from the skin, in metres.
  /// About the share of the area that crosses one limb which goes through the garment. It is small
  /// on a fine mesh.
  double one_limb = 0.0;
  bool body_moves = false;  ///< Whether the clip moves the garment enough to make it swing.
};

/// The parts of a garment and its character that are measured. It is built once for all takes.
struct LookModel {
  Index node;
  Skinner skinner;
  Surface bind;                 ///< The triangles that the cloth can move, in the file's units.
  std::vector<Index> vertices;  ///< For each of its points, a vertex of the node.
  /// An even sample of the edges. Each has its two ends, and the far corners of its two triangles;
  /// the last is kNoIndex at a border.
  std::vector<std::array<Index, 4>> edges;
  float usual_edge = 0.0F;
  float character_height = 0.0F;
  double metres_per_unit = 1.0;
  /// The mesh nodes, or the parts of them, that are not this garment.
  std::vector<std::shared_ptr<LookObstacle>> obstacles;
};

std::vector<LookModel> make_look_models(const Scene& scene, std::span<const Garment> garments,
                                        double metres_per_unit);

/// Measures one garment in one take. The frames must have its mesh.
class LookMeter : public FrameSink {
 public:
  /// The arguments must outlive the meter, which poses the model's obstacles.
  LookMeter(LookModel& model, const Take& take);

  [[nodiscard]] bool reads(Index node) const override { return node == model_.node; }
  void write(const Frame& frame) override;

  /// Returns the mean stretch plus the creased share in the last frame that was written.
  [[nodiscard]] double distortion() const { return distortion_; }

  /// Returns none if the frames did not have the garment's mesh.
  [[nodiscard]] std::optional<LookMetrics> result() const;

 private:
  /// The mean of a figure over frames, and its worst frame.
  struct Tally {
    void add(double value, std::size_t frame, Index vertex);

    double sum = 0.0;
    double count = 0.0;
    LookFigure worst;
  };

  /// Sums over the frames for one point, from which variances follow.
  struct Wander {
    void add(const DVec3& value);
    [[nodiscard]] float deviation(std::size_t count) const;

    DVec3 sum{0.0};
    double squares = 0.0;
  };

  double measure_stretch();
  double measure_creases();
  void measure_crossings(const Frame& frame);

  /// Adds the share of the area whose triangles cross in the cloth, less that with plain skinning.
  void add_crossings(const std::vector<bool>& plain, const std::vector<bool>& cloth, Tally& tally);

  LookModel& model_;
  const Take& take_;
  std::size_t frame_count_;
  std::size_t frame_ = 0;
  std::size_t triangle_stride_;  ///< Every so many triangles are tested for crossings.
  TriangleTree tree_;
  std::vector<Vec3> plain_;
  std::vector<Vec3> cloth_;
  Histogram stretches_;
  Tally stretch_;
  Tally creased_;
  Tally body_crossing_;
  Tally self_crossing_;
  std::vector<Wander> offsets_;
  std::vector<Wander> motions_;
  LookFigure offset_;
  double distortion_ = 0.0;
};

}  // namespace clothbake
