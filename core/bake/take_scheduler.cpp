#include "core/bake/take_scheduler.h"

#include "core/base/cancellation.h"
#include "core/base/processor.h"

namespace clothbake {
namespace {

constexpr std::size_t kLargestQueue = 128'000'000;  ///< Bytes.

/// The current take's frames are handed over this many at a time, since waking a thread is slow.
constexpr std::size_t kFramesAtOnce = 8;

std::size_t snapshot_size(const Baker& baker) {
  std::size_t bytes = sizeof(Snapshot) + baker.scene().nodes.size() * 2 * sizeof(Matrix);
  for (const Garment& garment : baker.garments()) {
    bytes += garment.vertices.size() * 4 * sizeof(Vec3);
  }
  return bytes;
}

/// Returns whether it is faster to simulate the takes beside the writing, each on one thread, than
/// to share each step among the threads. Contact between triangles shares well.
bool gains_by_looking_ahead(const Baker& baker, std::size_t takes) {
  const auto is_small = [&](const Garment& garment) {
    return band_count(garment.fabric.partition) == 1 &&
           (takes > 1 || !has_triangle_contact(garment));
  };
  return threads_for(2, 1) > 1 && !baker.garments().empty() &&
         std::ranges::all_of(baker.garments(), is_small);
}

}  // namespace

TakeScheduler::TakeScheduler(const Baker& baker, std::span<const Take> takes)
    : TakeScheduler(std::vector(takes.size(), &baker), takes) {}

TakeScheduler::TakeScheduler(std::vector<const Baker*> bakers, std::span<const Take> takes)
    : bakers_(std::move(bakers)),
      takes_(takes),
      most_frames_(takes.empty() ? 0 : kLargestQueue / snapshot_size(*bakers_.front())),
      queues_(takes.size()) {
  const auto gains = [&](const Baker* each) { return gains_by_looking_ahead(*each, takes.size()); };
  if (takes.empty() || !std::ranges::all_of(bakers_, gains)) return;
  try {
    for (int i = threads_for(takes.size(), 1); i > 0; --i) {
      workers_.emplace_back([this, &stop = StopScope::flag()] {
        const StopScope scope(stop);
        work();
      });
    }
  } catch (const std::system_error&) {
    // Carry on with the workers that did start. With none, `bake_next` simulates each take itself.
  }
}

TakeScheduler::~TakeScheduler() {
  {
    const std::lock_guard lock(mutex_);
    is_abandoned_ = true;
  }
  has_room_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

TakeReport TakeScheduler::bake_next(std::span<FrameSink* const> sinks,
                                    const std::function<void(double)>& on_progress) {
  const Baker& baker = *bakers_[current_];
  if (workers_.empty()) return baker.bake(takes_[current_++], sinks, on_progress);
  const Take& take = takes_[current_];
  FrameBuilder frame_builder = baker.frame_builder(take, sinks);
  for (std::deque<Snapshot> frames = fetch(); !frames.empty(); frames = fetch()) {
    for (const Snapshot& snapshot : frames) {
      throw_if_cancelled();
      frame_builder.write(snapshot);
      if (on_progress) {
        on_progress(baker.work_in(take) / static_cast<double>(written_frames(take)));
      }
    }
  }
  const std::lock_guard lock(mutex_);
  FrameQueue& queue = queues_[current_++];
  has_room_.notify_all();
  if (!queue.report) std::rethrow_exception(queue.error);
  return std::move(*queue.report);
}

void TakeScheduler::work() {
  use_threads(1);
  std::unique_lock lock(mutex_);
  while (begun_ < takes_.size() && !is_abandoned_) {
    const std::size_t take = begun_++;
    lock.unlock();
    FrameQueue end;
    try {
      end.report = bakers_[take]->simulate(
          takes_[take], [&](Snapshot snapshot) { put(take, std::move(snapshot)); });
    } catch (...) {
      end.error = std::current_exception();
    }
    lock.lock();
    queues_[take].report = std::move(end.report);
    queues_[take].error = end.error;
    has_frames_.notify_one();
  }
}

void TakeScheduler::put(std::size_t take, Snapshot snapshot) {
  std::unique_lock lock(mutex_);
  std::deque<Snapshot>& frames = queues_[take].frames;
  has_room_.wait(lock, [&] {
    return is_abandoned_ ||
           (take == current_ ? frames.size() < 2 * kFramesAtOnce : frames_ < most_frames_);
  });
  if (is_abandoned_) throw Cancelled();
  frames.push_back(std::move(snapshot));
  ++frames_;
  if (take == current_ && frames.size() >= kFramesAtOnce) has_frames_.notify_one();
}

/// Waits for the next snapshots of the current take and returns them; none at its end.
std::deque<Snapshot> TakeScheduler::fetch() {
  std::unique_lock lock(mutex_);
  FrameQueue& queue = queues_[current_];
  has_frames_.wait(
      lock, [&] { return queue.frames.size() >= kFramesAtOnce || queue.report || queue.error; });
  frames_ -= queue.frames.size();
  has_room_.notify_all();
  return std::exchange(queue.frames, {});
}

}  // namespace clothbake
