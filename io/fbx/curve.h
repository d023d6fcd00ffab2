#pragma once

#include "io/fbx/objects.h"

namespace clothbake::fbx {

/// The seconds in one of the file's units of time.
double seconds_per_tick(const File& file);

/// One animated number.
class Curve {
 public:
  /// `curve` is an AnimationCurve object.
  Curve(File& file, const Object& curve);

  /// Of its keys: seconds, in order. It may have none, and then has no value either.
  [[nodiscard]] const std::vector<double>& times() const { return times_; }

  /// Holds the first and the last key beyond them. Curved spans follow the slopes in the file.
  [[nodiscard]] double at(double time) const;

  /// Whether it bends between two keys more than `gap` seconds apart, within `start` to `stop`.
  /// Programs work such a span's slopes and weights out in their own ways.
  [[nodiscard]] bool bends_over(double gap, double start, double stop) const;

  /// Whether it is meant to repeat or run on past its keys, within `start` to `stop`.
  [[nodiscard]] bool extrapolates(double start, double stop) const;

 private:
  /// How a key leads to the next.
  struct Span {
    std::int64_t flags = 0;
    double slope_out = 0.0;  ///< Units a second.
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
