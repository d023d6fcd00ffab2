#pragma once

#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "core/scene/scene.h"

namespace clothbake {

constexpr std::size_t kMostFrames = 1'000'000;  ///< In one take.

/// In frames. Key times are floats, so a clip may end a hair after a whole frame.
constexpr double kFrameSlack = 1e-3;

/// One clip, and the frames to bake of it.
struct Take {
  const Clip* clip = nullptr;  ///< Null for a scene with none, which holds its stored pose.
  std::string name;
  double fps = 30.0;
  std::vector<double> times;      ///< Of every frame from the clip's start, in seconds.
  std::size_t first_written = 0;  ///< Earlier frames are only simulated.
  bool loops = false;             ///< Then all frames are written, and the first need not be at 0.
};

inline std::size_t written_frames(const Take& take) {
  return take.times.size() - take.first_written;
}

/// The takes that `timing` asks for, in the order of the scene's clips. They point into `scene`.
std::vector<Take> plan_takes(const Scene& scene, const Timing& timing);

}  // namespace clothbake
