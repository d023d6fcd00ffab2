#include "io/fbx/clips.h"

#include <algorithm>
#include <optional>

#include "core/base/cancellation.h"
#include "core/base/names.h"
#include "core/frames/takes.h"
#include "core/scene/channels.h"
#include "io/fbx/curve.h"

namespace clothbake::fbx {
namespace {

/// Past this many keys a frame, a clip is sampled at its frames alone.
constexpr std::size_t kMostKeysPerFrame = 8;

/// An animated property, of up to three numbers.
struct Animated {
  DVec3 constants{0.0};  ///< For the numbers that have no curve.
  std::array<std::optional<Curve>, 3> curves;
};

DVec3 value_at(const Animated& property, double time) {
  DVec3 value = property.constants;
  for (int i = 0; const std::optional<Curve>& curve : property.curves) {
    if (curve) value[i] = curve->at(time);
    ++i;
  }
  return value;
}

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
  ClipReader(File& file, const Object& stack, const Hierarchy& hierarchy, Scene& scene)
      : file_(file),
        stack_(stack),
        hierarchy_(hierarchy),
        scene_(scene),
        clip_{.name =
                  stack.name.empty() ? fmt::format("animation_{}", scene.clips.size()) : stack.name,
              .fps = frame_rate(file)} {}

  /// Reads the stack as a clip. Returns nothing if it has no curves.
  std::optional<Clip> read(std::span<const BlendChannel> blends) {
    const std::vector<const Object*> layers = parts_of(stack_, "AnimationLayer");
    for (const Object* layer : layers) read_layer(*layer);
    if (curves_.empty()) return std::nullopt;
    choose_times();
    check_curves();
    add_transforms();
    add_weights(blends);
    return std::move(clip_);
  }

 private:
  void doubt(const std::string& message) {
    if (std::ranges::count(clip_.caveats, message) == 0) clip_.caveats.push_back(message);
  }

  Animated read_property(const Object& node, const Connection& target) {
    const bool is_slider = target.property == "DeformPercent";
    Animated property;
    if (!is_slider) {
      property.constants = vector_property(*target.other, target.property,
                                           DVec3(target.property == "Lcl Scaling" ? 1 : 0));
    }
    const std::array<std::string_view, 3> names{is_slider ? "d|DeformPercent" : "d|X", "d|Y",
                                                "d|Z"};
    for (std::size_t i = 0; i < names.size(); ++i) {
      double& constant = property.constants[static_cast<int>(i)];
      constant = number_property(node, names[i], constant);
      const auto found = std::ranges::find(node.parts, names[i], &Connection::property);
      if (found == node.parts.end()) continue;
      Curve curve(file_, *found->other);
      if (!curve.times().empty()) property.curves[i] = std::move(curve);
    }
    return property;
  }

  /// Reads a layer's curves. Only the first layer that has any is played.
  void read_layer(const Object& layer) {
    const bool is_base = curves_.empty();
    for (const Object* node : parts_of(layer, "AnimationCurveNode")) {
      for (const Connection& target : node->owners) {
        file_.budget().spend(1, sizeof(Animated));
        const bool is_wanted = target.property == "DeformPercent" ||
                               (hierarchy_.node_of.contains(target.other) &&
                                std::ranges::count(kPlacementProperties, target.property) > 0);
        if (!is_wanted || (!is_base && node->parts.empty())) continue;
        if (!is_base) {
          doubt(
              "it has several animation layers, and only the first is played; merge the layers, "
              "or bake the animation on export");
          return;
        }
        const auto entry = properties_[target.other]
                               .try_emplace(target.property, read_property(*node, target))
                               .first;
        for (const std::optional<Curve>& curve : entry->second.curves) {
          if (curve) curves_.emplace_back(target.other, &*curve);
        }
      }
    }
  }

  void find_span() {
    for (const std::string kind : {"Local", "Reference"}) {
      const double tick = seconds_per_tick(file_);
      start_ = static_cast<double>(whole_property(stack_, kind + "Start", 0)) * tick;
      stop_ = static_cast<double>(whole_property(stack_, kind + "Stop", 0)) * tick;
      if (start_ < stop_ || (start_ == stop_ && start_ != 0)) return;
    }
    start_ = stop_ = curves_.front().second->times().front();
    for (const auto& [owner, curve] : curves_) {
      start_ = std::min(start_, curve->times().front());
      stop_ = std::max(stop_, curve->times().back());
    }
  }

  void choose_times() {
    find_span();
    clip_.duration = stop_ - start_;
    const double fps = clip_.fps.value_or(kDefaultFrameRate);
    const auto frames = static_cast<std::size_t>(std::ceil(clip_.duration * fps));
    require_at_most(frames, kMostFrames, "frames");
    for (std::size_t frame = 0; frame < frames; ++frame) {
      times_.push_back(static_cast<double>(frame) / fps);
    }
    times_.push_back(clip_.duration);

    std::vector<double> with_keys = times_;
    for (const auto& [owner, curve] : curves_) {
      for (const double time : curve->times()) {
        const double frame = (time - start_) * fps;
        const bool is_between = std::abs(frame - std::round(frame)) > kFrameSlack;
        if (is_between && time > start_ && time < stop_) with_keys.push_back(time - start_);
      }
    }
    std::ranges::sort(with_keys);
    with_keys.erase(std::unique(with_keys.begin(), with_keys.end()), with_keys.end());
    if (with_keys.size() <= kMostKeysPerFrame * times_.size()) times_ = std::move(with_keys);
    const auto is_same = [](double a, double b) {
      return static_cast<float>(a) == static_cast<float>(b);
    };
    times_.erase(std::unique(times_.begin(), times_.end(), is_same), times_.end());
  }

  void check_curves() {
    const auto first_that = [&](const auto& holds, const char* complaint) {
      const auto found =
          std::ranges::find_if(curves_, [&](const auto& each) { return holds(*each.second); });
      if (found == curves_.end()) return;
      doubt(fmt::format("{}, first in {}; bake the animation on export", complaint,
                        in_quotes(found->first->name)));
    };
    const double gap = 1.01 / clip_.fps.value_or(kDefaultFrameRate);
    first_that([&](const Curve& curve) { return curve.bends_over(gap, start_, stop_); },
               "it has sparse curved keys, between which the motion is only approximate");
    first_that([&](const Curve& curve) { return curve.extrapolates(start_, stop_); },
               "it has curves that should repeat or run on past their keys, and stop there");
  }

  [[nodiscard]] Track sample_model(Index node) const {
    Placement placement = hierarchy_.placements[node];
    const auto found = properties_.find(hierarchy_.models[node]);
    if (found == properties_.end()) return {folded(placement)};
    file_.budget().spend(times_.size(), sizeof(Transform));
    Track track;
    for (const double time : times_) {
      for (const auto& [name, property] : found->second) {
        const auto* part = std::ranges::find(kPlacementProperties, name);
        if (part == kPlacementProperties.end()) continue;
        placement.parts[static_cast<std::size_t>(part - kPlacementProperties.begin())] =
            value_at(property, start_ + time);
      }
      track.push_back(folded(placement));
    }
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
      doubt(
          fmt::format("it moves the skinned mesh {} itself, which follows only its bones here; "
                      "move the skeleton instead",
                      in_quotes(scene_.nodes[node].name)));
    }
  }

  void add_weights(std::span<const BlendChannel> blends) {
    std::map<Index, std::vector<float>> by_node;
    for (const BlendChannel& blend : blends) {
      const auto found = properties_.find(blend.object);
      if (found == properties_.end()) continue;
      const std::vector<float>& stored = scene_.nodes[blend.node].morph_weights;
      std::vector<float>& weights = by_node[blend.node];
      if (weights.empty()) file_.budget().spend(times_.size(), stored.size() * sizeof(float));
      while (weights.size() < times_.size() * stored.size()) {
        weights.insert(weights.end(), stored.begin(), stored.end());
      }
      for (std::size_t i = 0; i < times_.size(); ++i) {
        set_weights(blend, value_at(found->second.begin()->second, start_ + times_[i]).x,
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
  Scene& scene_;
  Clip clip_;
  std::map<const Object*, std::map<std::string_view, Animated>> properties_;
  /// Each curve, with the object that it animates.
  std::vector<std::pair<const Object*, const Curve*>> curves_;
  double start_ = 0.0;  ///< Seconds on the file's time line.
  double stop_ = 0.0;
  std::vector<double> times_;  ///< Seconds from the start.
};

}  // namespace

void read_clips(File& file, const Hierarchy& hierarchy, std::span<const BlendChannel> blends,
                Scene& scene) {
  for (const Object& stack : file.objects()) {
    if (stack.record->name != "AnimationStack") continue;
    std::optional<Clip> clip = within("clip " + in_quotes(stack.name), [&] {
      return ClipReader(file, stack, hierarchy, scene).read(blends);
    });
    if (clip) scene.clips.push_back(std::move(*clip));
  }
}

}  // namespace clothbake::fbx
