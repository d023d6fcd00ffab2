#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/bake/baker.h"

namespace clothbake {

/// Bakes takes one after another, as `Baker::bake` would. Garments that are too small for their
/// solver to use threads are simulated ahead on other threads, several takes side by side.
class Lookahead {
 public:
  /// The arguments must outlive it.
  Lookahead(const Baker& baker, std::span<const Take> takes);
  Lookahead(const Lookahead&) = delete;
  Lookahead& operator=(const Lookahead&) = delete;
  ~Lookahead();

  TakeReport bake_next(std::span<FrameSink* const> sinks,
                       const std::function<void(double)>& on_progress);

 private:
  /// What has been made of a take, and not yet fetched.
  struct Stock {
    std::deque<Snapshot> frames;
    std::optional<TakeReport> report;  ///< Set at its end, unless there is an error.
    std::exception_ptr error;
  };

  void work();
  void put(std::size_t take, Snapshot snapshot);
  std::deque<Snapshot> fetch();

  const Baker& baker_;
  std::span<const Take> takes_;
  std::size_t most_frames_;  ///< In stock, for the takes after the current one.

  std::mutex mutex_;  ///< Guards all that follows.
  std::condition_variable has_stock_;
  std::condition_variable has_room_;
  std::vector<Stock> stocks_;
  std::size_t frames_ = 0;   ///< In stock.
  std::size_t current_ = 0;  ///< The take that is being written.
  std::size_t begun_ = 0;    ///< The number of takes that workers have taken on.
  bool is_abandoned_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace clothbake
