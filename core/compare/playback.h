// A bake of any format, as the frames of its points.
#pragma once

#include <functional>
#include <optional>

#include "core/scene/scene.h"

namespace clothbake {

/// A run of a frame's points.
struct Part {
  std::string name;  ///< Empty in a point cache, which is all one part.
  std::size_t count = 0;
  std::span<const Triangle> triangles;
};

struct Playback {
  std::size_t frames = 0;
  std::vector<Part> parts;
  std::function<std::vector<Vec3>(std::size_t frame)> points;
};

inline std::size_t point_count(const Playback& playback) {
  std::size_t count = 0;
  for (const Part& part : playback.parts) count += part.count;
  return count;
}

/// The rate that `clip`, which may be null, was likely baked at; given `frames`, one that gives so
/// many.
/// None if nothing tells.
std::optional<double> likely_fps(const Clip* clip, std::optional<std::size_t> frames);

/// The scene's meshes in the order of a point cache. Of copies, each frame has those that it shows.
/// The arguments must outlive the result.
Playback play_scene(const Scene& scene, const Clip* clip, double fps);

}  // namespace clothbake
