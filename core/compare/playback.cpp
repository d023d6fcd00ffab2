#include "core/compare/playback.h"

#include <glm/matrix.hpp>
#include <map>
#include <memory>

#include "core/base/error.h"
#include "core/frames/takes.h"
#include "core/skin/skinner.h"

namespace clothbake {
namespace {

std::size_t frames_at(const Clip* clip, double fps) {
  const double steps = std::ceil((clip == nullptr ? 0 : clip->duration) * fps - kFrameSlack);
  if (steps >= kMostFrames) {
    fail(Fault::kInput, "its clip is past the limit of {} frames; lower --fps", kMostFrames);
  }
  return static_cast<std::size_t>(std::max(steps, 0.0)) + 1;
}

/// The times of the morph weights' keys, without the clip's end, which may come between two frames.
std::vector<float> weight_times(const Clip& clip) {
  std::vector<float> times;
  for (const Channel& channel : clip.channels) {
    if (channel.property != Property::kMorphWeights) continue;
    std::ranges::copy_if(channel.times, std::back_inserter(times),
                         [&](float time) { return time < clip.duration; });
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

std::vector<Index> nodes_on_show(const Scene& scene, const Pose& pose) {
  std::vector<Index> nodes = scene.mesh_nodes;
  std::erase_if(nodes, [&](Index node) {
    const Index parent = scene.nodes[node].parent;
    return parent != kNoIndex && scene.nodes[parent].name.starts_with("copy_") &&
           glm::determinant(pose.world[parent]) == 0;
  });
  return nodes;
}

}  // namespace

std::optional<double> likely_fps(const Clip* clip, std::optional<std::size_t> frames) {
  if (clip == nullptr || clip->duration <= 0) return std::nullopt;
  const std::vector<float> times = weight_times(*clip);
  if (times.size() < 2 && !frames) return std::nullopt;
  std::vector<double> rates;
  if (times.size() > 1) {
    double gap = clip->duration;
    for (std::size_t i = 1; i < times.size(); ++i) {
      gap = std::min<double>(gap, times[i] - times[i - 1]);
    }
    const double rate = std::round(times.back() / gap) / times.back();
    rates.insert(rates.end(), {std::round(rate), rate});
  }
  rates.insert(rates.end(), {kDefaultFrameRate, 24, 25, 60, 50, 48, 120});
  if (frames) rates.push_back(static_cast<double>(*frames - 1) / clip->duration);
  std::erase_if(rates, [&](double rate) {
    return !(rate > 0 && rate <= kFastestFrameRate) || rate * clip->duration > kMostFrames - 1 ||
           (frames && frames_at(clip, rate) != *frames);
  });
  const auto has_all_keys = [&](double rate) {
    return std::ranges::all_of(
        times, [&](double time) { return std::abs(std::remainder(time * rate, 1.0)) < 0.01; });
  };
  if (const auto found = std::ranges::find_if(rates, has_all_keys); found != rates.end()) {
    return *found;
  }
  return frames && !rates.empty() ? std::optional(rates.front()) : std::nullopt;
}

Playback play_scene(const Scene& scene, const Clip* clip, double fps) {
  Playback playback{frames_at(clip, fps)};
  for (const Index node : nodes_on_show(scene, pose_at(scene, clip, 0))) {
    const Mesh& mesh = mesh_of(scene, node);
    playback.parts.push_back({scene.nodes[node].name, vertex_count(mesh), mesh.triangles});
  }
  const auto skinners = std::make_shared<std::map<Index, Skinner>>();
  playback.points = [&scene, clip, fps, skinners](std::size_t frame) {
    const Pose pose = pose_at(scene, clip, static_cast<float>(static_cast<double>(frame) / fps));
    const std::vector<Index> nodes = nodes_on_show(scene, pose);
    std::erase_if(*skinners,
                  [&](const auto& each) { return std::ranges::count(nodes, each.first) == 0; });
    std::vector<Vec3> points;
    Shape shape;
    for (const Index node : nodes) {
      const Skinner& skinner =
          skinners->try_emplace(node, scene, node, mesh_of(scene, node)).first->second;
      skinner.run(skinner.posture(pose), Detail::kPositions, shape);
      points.insert(points.end(), shape.positions.begin(), shape.positions.end());
    }
    return points;
  };
  return playback;
}

}  // namespace clothbake
