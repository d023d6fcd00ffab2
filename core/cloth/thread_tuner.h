// Chooses the solver's thread count at run time, from how long its passes take.
#pragma once

#include <functional>

namespace clothbake {

/// Chooses how many threads to solve with. They synchronise thousands of times a second, so on a
/// busy machine several are far slower than one. The choice never changes the result.
class ThreadTuner {
 public:
  /// Returns the number of threads for the next run, at most `most`.
  [[nodiscard]] int threads(int most) const;

  /// Records that a run of `passes` passes on `threads` threads took `seconds`.
  void record(int threads, double passes, double seconds);

  /// Calls `work` with the calling thread limited to the chosen number of threads, at most `most`,
  /// and records its time. `work` returns how many passes it made, or any such measure.
  void run(int most, const std::function<double()>& work);

 private:
  int limit_ = 1;       ///< The most threads to use. It starts at 1, to measure a baseline.
  double alone_ = 0.0;  ///< Seconds per pass on one thread.
  double lead_ = 0.0;   ///< Seconds recently saved by threads, which a slow run may use up.
  int losses_ = 0;      ///< How often threads have lost time since `lead_` was last at its maximum.
  double until_more_ = 0.0;  ///< Seconds of work before more threads are tried.
};

}  // namespace clothbake
