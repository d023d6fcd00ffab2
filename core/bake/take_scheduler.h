// Bakes a list of takes in order, and simulates later takes ahead on worker threads when that is
// faster.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/bake/baker.h"

namespace clothbake {

/// Bakes takes one after another, with the same result as `Baker::bake`. If every garment is too
/// small for its solver to use threads, several takes are simulated at once on worker threads.
class TakeScheduler {
 public:
  /// Starts the worker threads, if any are needed. The arguments must outlive the scheduler.
  TakeScheduler(const Baker& baker, std::span<const Take> takes);

  /// The same with a baker for each take. They must have the same garments.
  TakeScheduler(std::vector<const Baker*> bakers, std::span<const Take> takes);
  TakeScheduler(const TakeScheduler&) = delete;
  TakeScheduler& operator=(const TakeScheduler&) = delete;
  ~TakeScheduler();

  /// Writes the next take's frames to `sinks` on the calling thread, and rethrows any error from
  /// its simulation. Call it at most once for each take.
  TakeReport bake_next(std::span<FrameSink* const> sinks,
                       const std::function<void(double)>& on_progress);

 private:
  /// Holds the results of one take that have been simulated but not yet fetched.
  struct FrameQueue {
    std::deque<Snapshot> frames;
    std::optional<TakeReport> report;  ///< Set when the take ends without an error.
    std::exception_ptr error;
  };

  void work();
  void put(std::size_t take, Snapshot snapshot);
  std::deque<Snapshot> fetch();

  std::vector<const Baker*> bakers_;
  std::span<const Take> takes_;
  std::size_t most_frames_;  ///< The value of `frames_` at which takes after the current one wait.

  std::mutex mutex_;  ///< Guards all the members below.
  std::condition_variable has_frames_;
  std::condition_variable has_room_;
  std::vector<FrameQueue> queues_;
  std::size_t frames_ = 0;   ///< The number of snapshots in all queues.
  std::size_t current_ = 0;  ///< The take that is being written.
  std::size_t begun_ = 0;    ///< The number of takes that workers have taken on.
  bool is_abandoned_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace clothbake
