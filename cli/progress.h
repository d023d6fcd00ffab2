// The progress bar of a bake.
#pragma once

#include <chrono>
#include <string>

namespace clothbake {

/// Returns the bar for work of which `share` (0 to 1) was done in `seconds`.
std::string progress_line(double share, double seconds);

class ProgressBar {
 public:
  /// Draws the bar on standard error. A `share` of 0 starts its clock, and one of 1 erases it.
  void show(double share);

  /// Erases the bar to make room for a message. The next `show` draws it again.
  void clear();

 private:
  bool is_drawn_ = false;
  std::chrono::steady_clock::time_point start_;
  double next_draw_ = 0.0;  ///< Seconds from the start.
};

}  // namespace clothbake
