// Reads and evaluates FBX animation curves.
#pragma once

#include "io/fbx/objects.h"
#include "io/fbx/tangents.h"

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

  /// Returns the value at `time` seconds. Outside its keys it holds, repeats or runs on, as the
  /// file says.
  [[nodiscard]] double at(double time) const;

 private:
  /// What the curve does on one side of its keys.
  struct Extrapolation {
    /// Constant, Keep the slope, Repeat, Mirror, or repeat and Add up.
    char mode = 'C';
    double most_cycles = 0.0;
  };

  static Extrapolation read_extrapolation(const Record& record);
  [[nodiscard]] double between_keys(double time) const;
  [[nodiscard]] double beyond_keys(double time) const;

  std::vector<double> times_;
  std::vector<double> values_;
  std::vector<KeyAttributes> attributes_;
  std::vector<KeyTangents> tangents_;
  Extrapolation before_;
  Extrapolation after_;
};

}  // namespace clothbake::fbx
