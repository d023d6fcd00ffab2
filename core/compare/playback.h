// Presents a bake of any format as frames of points, so that two bakes can be compared.
#pragma once

#include <functional>
#include <optional>

#include "core/scene/scene.h"

namespace clothbake {

/// A contiguous range of a frame's points, usually one mesh.
struct Part {
  std::string name;  ///< Empty in a point cache, which is all one part.
  std::size_t count = 0;
  std::span<const Triangle> triangles;  ///< Indices within the part; empty if the format has none.
};

/// A bake whose frames are computed or read on demand.
struct Playback {
  std::size_t frames = 0;
  std::vector<Part> parts;
  /// Returns a frame's points, part after part.
  std::function<std::vector<Vec3>(std::size_t frame)> points;
};

inline std::size_t point_count(const Playback& playback) {
  std::size_t count = 0;
  for (const Part& part : playback.parts) count += part.count;
  return count;
}

/// Returns the frame rate that `clip`, which may be null, was probably baked at, or nullopt if
/// nothing tells. If `frames` is set, only a rate that gives that many frames is returned.
std::optional<double> likely_fps(const Clip* clip, std::optional<std::size_t> frames);

/// Returns a playback of the scene's meshes, in the order of a point cache. If the animation is
/// split across mesh copies, each frame has only those that it shows. `scene` and `clip` must
/// outlive the result.
Playback play_scene(const Scene& scene, const Clip* clip, double fps);

}  // namespace clothbake
