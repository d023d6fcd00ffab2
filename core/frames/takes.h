// Plans the takes of a bake from its `Timing` settings: which clips to bake, and at what times.
#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

constexpr std::size_t kMostFrames = 1'000'000;  ///< The most frames in one take.

/// The tolerance on frame times, in frames. Key times are floats, so a clip may end just after a
/// whole frame.
constexpr double kFrameSlack = 1e-3;

/// Holds one clip and the times of the frames to bake from it.
struct Take {
  const Clip* clip = nullptr;  ///< Null if the scene has no clips; it then holds its stored pose.
  std::string name;
  double fps = 30.0;
  std::vector<double> times;  ///< Every frame's time, in seconds from the clip's start.
  /// The index of the first frame to write; earlier frames are only simulated.
  std::size_t first_written = 0;
  /// Whether the take loops. If so, all frames are written, and the first need not be at time 0.
  bool loops = false;
};

inline std::size_t written_frames(const Take& take) {
  return take.times.size() - take.first_written;
}

/// Returns the places of the clips that `timing` chooses, in order; none if the scene has none.
std::vector<std::size_t> chosen_clips(const Scene& scene, const Timing& timing);

/// Returns the frames that `timing` asks for of `clip`, which is null for the stored pose.
Take plan_take(const Clip* clip, const Timing& timing);

/// Returns the takes that `timing` asks for, in the order of the scene's clips. They point into
/// `scene`.
std::vector<Take> plan_takes(const Scene& scene, const Timing& timing);

}  // namespace clothbake
