// Measures the quality of a bake from its frames: each garment's stretch, penetration, jitter and
// loop seam.
#pragma once

#include "core/base/histogram.h"
#include "core/base/worst.h"
#include "core/frames/frame_sink.h"
#include "core/garment/garment.h"

namespace clothbake {

/// Holds the metrics of one garment's simulated mesh over one take. Lengths are in metres.
struct ClothMetrics {
  Worst stretch;  ///< An edge's gain in length, as a fraction of its length in the bind shape.
  double mean_stretch = 0.0;
  double stretch_p99 = 0.0;
  Worst penetration;  ///< The depth inside the backstop spheres and the colliders.
  Worst jitter;       ///< The second difference of the offset from the skin, from frame to frame.
  double rms_jitter = 0.0;
  double end_jitter = 0.0;  ///< The RMS jitter over the last half second.
  /// A particle's distance from its skinned position.
  Worst offset;
  double mean_offset = 0.0;
  Worst seam;  ///< The distance between a particle's offsets in the last and the first frame.
};

/// Measures one garment over one take, as a sink. Frames in which the cloth is off are skipped.
class ClothMeter : public FrameSink {
 public:
  /// Creates a meter for the garment whose index among the bake's garments is `place`. The
  /// references must outlive the meter.
  ClothMeter(const Garment& garment, std::size_t place, const Take& take);

  [[nodiscard]] bool reads(Index /*node*/) const override { return false; }
  void write(const Frame& frame) override;

  /// Returns the metrics once all frames are written. `turn` is the garment's rotation from the end
  /// of a loop to its beginning.
  [[nodiscard]] ClothMetrics result(const Turn& turn) const;

 private:
  struct Span {
    Index from;
    Index to;
    float length;
    bool is_free;  ///< False if both ends are pinned, so that only skinning stretches the edge.
  };
  struct Mean {
    double sum = 0.0;
    double count = 0.0;
  };

  void measure_stretch(const ClothState& cloth);
  void measure_points(const ClothState& cloth);
  void measure_jitter(const ClothState& cloth);

  const Garment& garment_;
  std::size_t place_;
  std::span<const double> times_;  ///< The times of the written frames, in seconds.
  std::vector<Span> edges_;
  std::size_t frame_ = 0;
  /// `first_`, `before_last_` and `last_` are the offsets of those frames; empty if the cloth was
  /// off.
  std::vector<Vec3> first_;
  std::vector<Vec3> before_last_;
  std::vector<Vec3> last_;
  ClothMetrics worst_;
  Histogram stretches_;
  Mean offsets_;
  Mean squared_jitter_;
  Mean squared_end_jitter_;
};

}  // namespace clothbake
