#include "io/fbx/clips.h"

#include <algorithm>
#include <optional>

#include "core/base/cancellation.h"
#include "core/base/names.h"
#include "core/frames/takes.h"
#include "core/scene/channels.h"
#include "io/fbx/layers.h"

namespace clothbake::fbx {
namespace {

/// Past this many keys a frame, a clip is sampled at its frames alone.
constexpr std::size_t kMostKeysPerFrame = 8;

/// From one frame to the next, an Euler angle that changes by this much has wrapped or flipped.
constexpr double kFlipDegrees = 170;

/// Returns the file's frames per second, or nothing if it names no usable rate.
std::optional<double> frame_rate(const File& file) {
  constexpr std::array<double, 19> kRates{0,
                                          120,
                                          100,
                                          60,
                                          50,
                                          48,
                                          30,
                                          30,
                                          30000 / 1001.0,
                                          30000 / 1001.0,
                                          25,
                                          24,
                                          1000,
                                          24000 / 1001.0,
                                          0,
                                          96,
                                          72,
                                          60000 / 1001.0,
                                          120000 / 1001.0};
  constexpr std::size_t kCustom = 14;
  const auto mode = static_cast<std::size_t>(whole_property(file.settings(), "TimeMode", 0));
  double rate = mode < kRates.size() ? kRates[mode] : 0.0;
  if (mode == kCustom) rate = number_property(file.settings(), "CustomFrameRate", 0);
  return rate >= 1 && rate <= kFastestFrameRate ? std::optional(rate) : std::nullopt;
}

class ClipReader {
 public:
  ClipReader(File& file, const Object& stack, const Hierarchy& hierarchy,
             std::span<const BlendChannel> blends, Scene& scene)
      : file_(file),
        stack_(stack),
        hierarchy_(hierarchy),
        blends_(blends),
        scene_(scene),
        layers_(file, stack, hierarchy, blends),
        curves_(layers_.curves()),
        clip_{.name =
                  stack.name.empty() ? fmt::format("animation_{}", scene.clips.size()) : stack.name,
              .fps = frame_rate(file)} {}

  /// Reads the stack as a clip. Returns nothing if it has no curves.
  std::optional<Clip> read(std::optional<double> baked_fps) {
    if (curves_.empty()) return std::nullopt;
    find_span();
    choose_times(baked_fps);
    add_transforms();
    add_weights();
    return std::move(clip_);
  }

 private:
  [[nodiscard]] double fps() const { return clip_.fps.value_or(kDefaultFrameRate); }

  void find_span() {
    for (const std::string kind : {"Local", "Reference"}) {
      const double tick = seconds_per_tick(file_);
      start_ = static_cast<double>(whole_property(stack_, kind + "Start", 0)) * tick;
      stop_ = static_cast<double>(whole_property(stack_, kind + "Stop", 0)) * tick;
      if (start_ < stop_ || (start_ == stop_ && start_ != 0)) return;
    }
    start_ = stop_ = curves_.front()->times().front();
    for (const Curve* curve : curves_) {
      start_ = std::min(start_, curve->times().front());
      stop_ = std::max(stop_, curve->times().back());
    }
  }

  void choose_times(std::optional<double> baked_fps) {
    clip_.duration = stop_ - start_;
    const auto add_frames = [&](double rate) {
      const double frames = std::min<double>(std::ceil(clip_.duration * rate), kMostFrames);
      for (std::size_t frame = 0; frame < static_cast<std::size_t>(frames); ++frame) {
        times_.push_back(static_cast<double>(frame) / rate);
      }
    };
    // No bake reaches past so many frames, so the rest of a longer clip needs only its keys.
    add_frames(fps());
    times_.push_back(clip_.duration);

    std::vector<double> with_keys = times_;
    for (const Curve* curve : curves_) {
      for (const double time : curve->times()) {
        const double frame = (time - start_) * fps();
        const bool is_between = std::abs(frame - std::round(frame)) > kFrameSlack;
        if (is_between && time > start_ && time < stop_) with_keys.push_back(time - start_);
      }
    }
    std::ranges::sort(with_keys);
    with_keys.erase(std::unique(with_keys.begin(), with_keys.end()), with_keys.end());
    if (with_keys.size() <= kMostKeysPerFrame * times_.size()) times_ = std::move(with_keys);
    if (baked_fps && *baked_fps != fps()) add_frames(*baked_fps);
    std::ranges::sort(times_);
    const auto is_same = [](double a, double b) {
      return static_cast<float>(a) == static_cast<float>(b);
    };
    times_.erase(std::unique(times_.begin(), times_.end(), is_same), times_.end());
  }

  /// Returns the model's transform `time` seconds into the clip. Where a baked rotation flips from
  /// one frame to the next, it takes the short way between them.
  [[nodiscard]] Transform transform_at(Index node, double time) const {
    const auto placement_at = [&](double own) {
      return layers_.placement_at(*hierarchy_.models[node], hierarchy_.placements[node],
                                  start_ + own);
    };
    const double frame = std::floor(time * fps());
    const double share = time * fps() - frame;
    if (share > kFrameSlack && share < 1 - kFrameSlack) {
      const std::array ends{placement_at(frame / fps()), placement_at((frame + 1) / fps())};
      const DVec3 turn = glm::abs(ends[1].parts[kRotation] - ends[0].parts[kRotation]);
      if (std::max({turn.x, turn.y, turn.z}) > kFlipDegrees) {
        const auto [from, to] = std::pair(folded(ends[0]), folded(ends[1]));
        return {glm::mix(from.translation, to.translation, share),
                glm::normalize(slerp(from.rotation, to.rotation, share)),
                glm::mix(from.scale, to.scale, share)};
      }
    }
    return folded(placement_at(time));
  }

  [[nodiscard]] Track sample_model(Index node) const {
    if (!layers_.animates(*hierarchy_.models[node])) return {folded(hierarchy_.placements[node])};
    file_.budget().spend(times_.size(), sizeof(Transform));
    Track track;
    for (const double time : times_) track.push_back(transform_at(node, time));
    return track;
  }

  void add_transforms() {
    std::vector<Track> tracks;
    for (Index node = 0; node < hierarchy_.models.size(); ++node) {
      throw_if_cancelled();
      tracks.push_back(sample_model(node));
    }
    resolve_inheritance(hierarchy_, tracks, scene_, file_.budget());
    for (Index node = 1; node < tracks.size(); ++node) {
      if (tracks[node].empty()) continue;
      const std::size_t before = clip_.channels.size();
      add_transform_channels(scene_, node, times_, tracks[node], clip_);
      const bool moves = std::ranges::any_of(std::span(clip_.channels).subspan(before), is_moving);
      if (!moves || scene_.nodes[node].skin == kNoIndex) continue;
      clip_.caveats.push_back(
          fmt::format("it moves the skinned mesh {} itself, which follows only its bones here; "
                      "move the skeleton instead",
                      in_quotes(scene_.nodes[node].name)));
    }
  }

  void add_weights() {
    std::map<Index, std::vector<float>> by_node;
    for (const BlendChannel& blend : blends_) {
      if (!layers_.animates(*blend.object)) continue;
      const std::vector<float>& stored = scene_.nodes[blend.node].morph_weights;
      std::vector<float>& weights = by_node[blend.node];
      if (weights.empty()) file_.budget().spend(times_.size(), stored.size() * sizeof(float));
      while (weights.size() < times_.size() * stored.size()) {
        weights.insert(weights.end(), stored.begin(), stored.end());
      }
      for (std::size_t i = 0; i < times_.size(); ++i) {
        set_weights(blend, layers_.percent_at(blend, start_ + times_[i]),
                    std::span(weights).subspan(i * stored.size(), stored.size()));
      }
    }
    for (auto& [node, weights] : by_node) {
      if (weights.empty()) continue;
      clip_.channels.push_back({node,
                                Property::kMorphWeights,
                                Interpolation::kLinear,
                                {times_.begin(), times_.end()},
                                std::move(weights)});
    }
  }

  File& file_;
  const Object& stack_;
  const Hierarchy& hierarchy_;
  std::span<const BlendChannel> blends_;
  Scene& scene_;
  LayerStack layers_;
  std::vector<const Curve*> curves_;
  Clip clip_;
  double start_ = 0.0;  ///< Seconds on the file's time line.
  double stop_ = 0.0;
  std::vector<double> times_;  ///< Seconds from the start.
};

}  // namespace

void read_clips(File& file, const Hierarchy& hierarchy, std::span<const BlendChannel> blends,
                Scene& scene) {
  read_clips_for(std::nullopt, file, hierarchy, blends, scene);
}

void read_clips_for(std::optional<double> fps, File& file, const Hierarchy& hierarchy,
                    std::span<const BlendChannel> blends, Scene& scene) {
  for (const Object& stack : file.objects()) {
    if (stack.record->name != "AnimationStack") continue;
    std::optional<Clip> clip = within("clip " + in_quotes(stack.name), [&] {
      return ClipReader(file, stack, hierarchy, blends, scene).read(fps);
    });
    if (clip) scene.clips.push_back(std::move(*clip));
  }
}

}  // namespace clothbake::fbx
