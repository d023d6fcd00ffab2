#include "core/skin/retarget.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"
#include "core/scene/tree.h"
#include "core/skin/match.h"

namespace clothbake {
namespace {

/// A node that cannot simply copy its twin's keyframes is sampled at them and at this rate, which
/// is a multiple of the usual frame rates.
constexpr double kSamplesPerSecond = 600.0;
constexpr std::size_t kMostSamples = 200'000;

/// A node and its ancestors, as a scene of their own with their part of a clip.
struct Lineage {
  Scene scene;
  Clip clip;
};

/// Returns the lineage of `node`. For kNoIndex, that is only an identity root.
Lineage lineage(const Scene& scene, const Clip& clip, Index node) {
  std::vector<Index> path;
  for (; node != kNoIndex; node = scene.nodes[node].parent) path.push_back(node);
  std::ranges::reverse(path);
  Lineage result;
  Index last = add_node(result.scene, {});
  for (const Index each : path) {
    Node copy = scene.nodes[each];
    copy.parent = last;
    last = add_node(result.scene, std::move(copy));
    for (const Channel& channel : clip.channels) {
      if (channel.node != each || channel.property == Property::kMorphWeights) continue;
      result.clip.channels.emplace_back(channel).node = last;
    }
  }
  return result;
}

Matrix world_at(const Lineage& lineage, double time) {
  return pose_at(lineage.scene, &lineage.clip, time).world.back();
}

class ClipMover {
 public:
  ClipMover(const Scene& source, const Clip& original, const Scene& character, const Match& match)
      : source_(source),
        original_(original),
        character_(character),
        match_(match),
        clip_(without_channels(original)) {}

  Clip move() {
    for (const Index node : character_.parents_first) {
      if (match_.twins[node] == kNoIndex) continue;
      const Index helper = helper_of(character_, node);
      if (helper != kNoIndex && match_.twins[helper] == kNoIndex) {
        add_transform_channels(character_, helper, std::array{0.0}, std::array{Transform()}, clip_);
      }
      if (const std::optional<double> scale = parents_scale(node)) {
        copy(node, *scale);
      } else {
        resample(node);
      }
    }
    copy_morph_weights(source_, original_, character_, clip_);
    return std::move(clip_);
  }

 private:
  /// A world matrix of the source in the character's units, for a node of that relative scale.
  [[nodiscard]] Matrix converted(const Matrix& world, double scale) const {
    return uniform_scale(match_.units) * world * uniform_scale(scale / match_.units);
  }

  /// If the parents of the node and its twin move alike, the scale of ours over theirs.
  [[nodiscard]] std::optional<double> parents_scale(Index node) const {
    if (!match_.axes.empty()) return std::nullopt;
    const Index parent = character_.nodes[node].parent;
    const Index above = source_.nodes[match_.twins[node]].parent;
    if (parent != kNoIndex && above != kNoIndex && match_.twins[parent] == above) {
      return match_.scales[parent];
    }
    const Lineage ours = lineage(character_, clip_, parent);
    const Lineage theirs = lineage(source_, original_, above);
    const double scale = scale_ratio(world_at(ours, 0), world_at(theirs, 0));
    const bool is_alike = std::ranges::none_of(ours.clip.channels, is_moving) &&
                          std::ranges::none_of(theirs.clip.channels, is_moving) &&
                          is_close(world_at(ours, 0), converted(world_at(theirs, 0), scale), 1e-6);
    return is_alike ? std::optional(scale) : std::nullopt;
  }

  void copy(Index node, double parent_scale) {
    const Index twin = match_.twins[node];
    const double stretch = match_.units / parent_scale;
    const double growth = match_.scales[node] / parent_scale;
    const Node& model = source_.nodes[twin];
    Transform still = model.matrix ? decompose(*model.matrix) : model.transform;
    still.translation *= stretch;
    still.scale *= growth;
    add_transform_channels(character_, node, std::array{0.0}, std::array{still}, clip_);
    for (const Channel& original : original_.channels) {
      if (original.node != twin || original.property == Property::kMorphWeights) continue;
      std::erase_if(clip_.channels, [&](const Channel& each) {
        return each.node == node && each.property == original.property;
      });
      Channel& channel = clip_.channels.emplace_back(original);
      channel.node = node;
      if (channel.property == Property::kRotation) continue;
      const double factor = channel.property == Property::kScale ? growth : stretch;
      for (float& value : channel.values) value = to_float(value * factor);
    }
  }

  [[nodiscard]] std::vector<double> sample_times(const Clip& chain) const {
    const double rate = std::min(kSamplesPerSecond, kMostSamples / std::max(clip_.duration, 1.0));
    std::vector<float> times{0.0F};
    for (const Channel& channel : chain.channels) {
      times.insert(times.end(), channel.times.begin(), channel.times.end());
    }
    for (int i = 0; i < clip_.duration * rate; ++i) times.push_back(static_cast<float>(i / rate));
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return {times.begin(), times.end()};
  }

  /// Puts the node where its namesake is in the world, under whatever parent it has here.
  void resample(Index node) {
    const Index parent = character_.nodes[node].parent;
    const Index twin = match_.twins[node];
    const Lineage theirs = lineage(source_, original_, twin);
    const Lineage ours = lineage(character_, clip_, parent);
    const std::vector<double> times = sample_times(theirs.clip);
    std::vector<Transform> track;
    for (const double time : times) {
      const Matrix wanted =
          match_.axes.empty()
              ? converted(world_at(theirs, time), match_.scales[node])
              : uniform_scale(match_.units) * world_at(theirs, time) * match_.axes[node];
      const Matrix above = world_at(ours, time);
      const bool is_flat = !std::isnormal(glm::determinant(above));
      track.push_back(is_flat ? character_.nodes[node].transform
                              : decompose(glm::inverse(above) * wanted));
    }
    add_transform_channels(character_, node, times, track, clip_);
  }

  const Scene& source_;
  const Clip& original_;
  const Scene& character_;
  const Match& match_;
  Clip clip_;
};

/// Makes the character's matched nodes animatable, and gives each a scale helper if its twin has
/// one.
void prepare(const Scene& source, Match& match, Scene& character) {
  const auto count = static_cast<Index>(character.nodes.size());
  for (Index node = 0; node < count; ++node) {
    if (match.twins[node] == kNoIndex) continue;
    make_animatable(character.nodes[node]);
    const Index theirs = helper_of(source, match.twins[node]);
    if (theirs == kNoIndex || !match.axes.empty()) continue;
    const Index ours = give_helper(character, node);
    const Index parent = character.nodes[ours].parent;
    match.twins.resize(character.nodes.size(), kNoIndex);
    match.scales.resize(character.nodes.size(), 1.0);
    match.twins[ours] = theirs;
    match.scales[ours] = match.scales[parent == kNoIndex ? node : parent];
  }
}

/// Returns the source's channel of morph weights for the character's `node`.
Channel morph_channel(const Scene& source, const Channel& original, const Scene& character,
                      Index node) {
  const std::vector<std::string>& ours = mesh_of(character, node).morph_names;
  const std::vector<std::string>& theirs = mesh_of(source, original.node).morph_names;
  const std::vector<float>& stored = character.nodes[node].morph_weights;
  const std::size_t width = source.nodes[original.node].morph_weights.size();
  const bool is_by_name = !ours.empty() && !theirs.empty() && ours != theirs;
  Channel channel{node, original.property, original.interpolation, original.times};
  for (std::size_t set = 0; set < original.values.size() / width; ++set) {
    const bool is_slope = original.interpolation == Interpolation::kCubicSpline && set % 3 != 1;
    for (std::size_t i = 0; i < stored.size(); ++i) {
      const std::size_t place =
          is_by_name ? static_cast<std::size_t>(std::ranges::find(theirs, ours[i]) - theirs.begin())
                     : i;
      const float unkeyed = is_slope ? 0.0F : stored[i];
      channel.values.push_back(place < width ? original.values[set * width + place] : unkeyed);
    }
  }
  return channel;
}

}  // namespace

void copy_morph_weights(const Scene& source, const Clip& original, const Scene& character,
                        Clip& clip) {
  for (const Channel& channel : original.channels) {
    if (channel.property != Property::kMorphWeights) continue;
    for (const Index node : character.mesh_nodes) {
      const Node& own = character.nodes[node];
      if (own.name != source.nodes[channel.node].name || own.morph_weights.empty()) continue;
      clip.channels.push_back(morph_channel(source, channel, character, node));
    }
  }
}

std::vector<Clip> retarget(const Scene& source, Scene& character) {
  if (source.clips.empty()) fail(Fault::kInput, "it has no clips; export it with its animation");
  Match match = match_nodes(source, character);
  prepare(source, match, character);
  std::vector<Clip> clips;
  for (const Clip& original : source.clips) {
    Clip& clip = clips.emplace_back(ClipMover(source, original, character, match).move());
    std::ranges::copy(match.caveats, std::back_inserter(clip.caveats));
  }
  return clips;
}

}  // namespace clothbake
