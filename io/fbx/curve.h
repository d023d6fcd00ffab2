// Reads and evaluates FBX animation curves, for clips.cpp to sample.
#pragma once

#include "io/fbx/objects.h"

namespace clothbake::fbx {

/// Returns the length of one of the file's time units, in seconds.
double seconds_per_tick(const File& file);

/// The keyframes of one animated scalar.
class Curve {
 public:
  /// Reads `curve`, which is an AnimationCurve object.
  Curve(File& file, const Object& curve);

  /// Returns the key times in seconds, in order. If there are none, `at` must not be called.
  [[nodiscard]] const std::vector<double>& times() const { return times_; }

  /// Returns the value at `time` seconds. The first and last keys are held outside the keyed range,
  /// and cubic spans follow the slopes in the file.
  [[nodiscard]] double at(double time) const;

  /// Returns whether the curve bends between two keys more than `gap` seconds apart, within `start`
  /// to `stop`. Programs derive such a span's slopes and weights differently, so it is approximate.
  [[nodiscard]] bool bends_over(double gap, double start, double stop) const;

  /// Returns whether the file asks the curve to repeat or continue past its keys, within `start` to
  /// `stop`. `at` does neither.
  [[nodiscard]] bool extrapolates(double start, double stop) const;

 private:
  /// The interpolation from one key to the next.
  struct Span {
    std::int64_t flags = 0;
    double slope_out = 0.0;  ///< Value units per second.
    double slope_in = 0.0;
  };

  void read_spans(File& file, const Object& curve);

  std::vector<double> times_;
  std::vector<double> values_;
  std::vector<Span> spans_;
  bool runs_on_before_ = false;
  bool runs_on_after_ = false;
};

}  // namespace clothbake::fbx
