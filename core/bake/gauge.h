#pragma once

#include "core/bake/frame_sink.h"
#include "core/bake/garment.h"
#include "core/base/histogram.h"
#include "core/base/worst.h"

namespace clothbake {

/// How one garment did in one take, on its simulated sheet. Lengths are metres.
struct Measures {
  Worst stretch;  ///< An edge's gain in length, as a share of its length in the bind shape.
  double mean_stretch = 0.0;
  double stretch_p99 = 0.0;
  Worst penetration;  ///< Into the collision spheres and the colliders.
  Worst jitter;       ///< The second difference of the offset from the skin, from frame to frame.
  double rms_jitter = 0.0;
  double end_jitter = 0.0;  ///< The same in the last half second.
  Worst offset;
  double mean_offset = 0.0;
  Worst seam;  ///< Between the last frame's offset and the first's.
};

/// Measures one garment in one take, from the frames in which it is on.
class Gauge : public FrameSink {
 public:
  /// `place` is the garment's among those of the bake. The references must outlive the gauge.
  Gauge(const Garment& garment, std::size_t place, const Take& take);

  [[nodiscard]] bool reads(Index /*node*/) const override { return false; }
  void write(const Frame& frame) override;

  /// `turn` leads from the end of a loop to its beginning.
  [[nodiscard]] Measures result(const Turn& turn) const;

 private:
  struct Span {
    Index from;
    Index to;
    float length;
    bool is_free;  ///< Otherwise skinning alone stretches it.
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
  std::span<const double> times_;  ///< Of the written frames.
  std::vector<Span> edges_;
  std::size_t frame_ = 0;
  std::vector<Vec3> first_;  ///< Offsets, as are the next; empty where the cloth is off.
  std::vector<Vec3> before_last_;
  std::vector<Vec3> last_;
  Measures worst_;
  Histogram stretches_;
  Mean offsets_;
  Mean squared_jitter_;
  Mean squared_end_jitter_;
};

}  // namespace clothbake
