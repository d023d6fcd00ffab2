#pragma once

namespace clothbake {

/// Chooses how many threads to solve with. They meet thousands of times a second, so on a machine
/// that is busy with other work, several are far slower than one. The choice changes no result.
class Throttle {
 public:
  /// The number of threads for the next run, of the `most` that could be used.
  [[nodiscard]] int threads(int most) const;

  /// Takes note that a run of `passes` passes on `threads` threads took `seconds`.
  void record(int threads, double passes, double seconds);

 private:
  int limit_ = 1;            ///< The first run is on one thread, to have a time to beat.
  double alone_ = 0.0;       ///< Seconds a pass on one thread.
  double lead_ = 0.0;        ///< Seconds lately saved by threads, which a hiccup may use up.
  int losses_ = 0;           ///< Since threads last had their full lead.
  double until_more_ = 0.0;  ///< Seconds of work before more threads are tried.
};

}  // namespace clothbake
