#pragma once

#include <chrono>
#include <string>

namespace clothbake {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The bar for work of which `share` (0 to 1) was done in `seconds`.
std::string progress_line(double share, double seconds);

/// A progress bar on standard error, if that is a terminal. It is gone when the work is.
class Progress {
 public:
  /// `total` is the amount of work, in any unit.
  explicit Progress(double total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void advance(double amount);

  /// Makes room for the log. The next advance draws the bar again.
  void clear();

 private:
  double total_;
  double done_ = 0.0;
  bool is_wanted_;
  bool is_drawn_ = false;
  Clock::time_point start_ = Clock::now();
  double next_draw_ = 0.0;  ///< Seconds from the start.
};

}  // namespace clothbake
