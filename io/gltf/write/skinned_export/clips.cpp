#include "io/gltf/write/skinned_export/clips.h"

#include "core/pack/weight_track.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/normalise.h"
#include "io/gltf/read/read_clip.h"
#include "io/gltf/write/compact.h"
#include "io/gltf/write/write_morphs.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {
namespace {

template <class IsUnwanted>
void erase_weight_channels(Json& animation, const IsUnwanted& is_unwanted) {
  if (!animation.contains("channels")) return;
  std::erase_if(animation["channels"].get_ref<Json::array_t&>(), [&](const Json& channel) {
    const std::optional<Index> node = weighted_node(channel);
    const std::optional<PointedWeight> single = pointed_weight(channel);
    return (node && is_unwanted(*node)) || (single && is_unwanted(single->node));
  });
}

std::vector<float> padded_rows(std::span<const float> values, std::size_t width, std::size_t more) {
  std::vector<float> padded;
  for (std::size_t i = 0; i < values.size(); ++i) {
    padded.push_back(values[i]);
    if ((i + 1) % width == 0) padded.resize(padded.size() + more, 0.0F);
  }
  return padded;
}

/// Returns the clip's place among the animations of the character's clips; kNoIndex if it has none.
std::size_t animation_of(const Character& source, const Clip* clip) {
  if (clip == nullptr) return kNoIndex;
  const Clip* first = source.scene.clips.data();
  if (!source.has_own_clips || !source.document->is_converted) {
    return static_cast<std::size_t>(clip - first);
  }
  // The document of a converted model lacks the clips that move nothing.
  if (clip->channels.empty()) return kNoIndex;
  return static_cast<std::size_t>(
      std::count_if(first, clip, [](const Clip& each) { return !each.channels.empty(); }));
}

bool is_kept(const ExportContext& context, const Clip& clip) {
  return !context.packing.drops_clips || std::ranges::count(context.takes, &clip, &Take::clip) > 0;
}

class ClipWriter {
 public:
  ClipWriter(const Document& document, const ExportContext& context,
             const std::map<Index, AddedTargets>& added, Assembler& out)
      : document_(document),
        context_(context),
        scene_(context.source.scene),
        added_(added),
        out_(out) {}

  std::vector<std::size_t> write(const std::function<void(const Clip*, Json&)>& add_more) {
    Json& list = out_.json()["animations"];
    if (list.is_null()) list = Json::array();
    for (Json& animation : list) widen(animation);
    const std::vector<Clip>& own = context_.source.own_clips;
    for (std::size_t i = 0; i < list.size() && add_more; ++i) {
      const auto clip =
          std::ranges::find(own, clip_name(list[i].value("name", ""), i), &Clip::name);
      if (clip != own.end()) add_more(&*clip, list[i]);
    }
    if (!context_.source.has_own_clips) add_other_clips();
    std::vector<std::size_t> places;
    for (const Take& take : context_.takes) {
      const std::size_t place = animation_of(context_.source, take.clip);
      places.push_back(place == kNoIndex ? out_.add("animations", {{"name", take.name}})
                                         : first_clip_ + place);
      if (add_more && place == kNoIndex) add_more(take.clip, list.back());
    }
    for (const Clip& clip : scene_.clips) {
      const std::size_t place = animation_of(context_.source, &clip);
      if (add_more && place != kNoIndex) add_more(&clip, list[first_clip_ + place]);
    }
    for (const auto& [node, targets] : added_) drive(node, targets, places);

    drop_empty_clips(places);
    return places;
  }

 private:
  /// Removes the animations that move nothing of the output, and renumbers `places` to match.
  void drop_empty_clips(std::span<std::size_t> places) {
    Json& list = out_.json()["animations"];
    for (std::size_t i = list.size(); i-- > 0;) {
      erase_weight_channels(list[i], [&](Index node) { return is_left_out(node); });
      if (!member(list[i], "channels").empty()) continue;
      list.erase(i);
      for (std::size_t& place : places) {
        if (place >= i && place != kNoIndex) place = place == i ? kNoIndex : place - 1;
      }
    }
    if (list.empty()) out_.json().erase("animations");
  }

  [[nodiscard]] std::size_t own_targets(Index node) const {
    return scene_.nodes[node].morph_weights.size();
  }

  [[nodiscard]] bool is_left_out(Index node) const {
    return std::ranges::count(scene_.mesh_nodes, node) > std::ranges::count(context_.nodes, node);
  }

  void widen(Json& animation) {
    erase_weight_channels(
        animation, [&](Index node) { return added_.contains(node) && own_targets(node) == 0; });
    for (Json& channel : animation["channels"]) {
      const std::optional<Index> node = weighted_node(channel);
      if (!node || !added_.contains(*node) || channel["sampler"] >= animation["samplers"].size()) {
        continue;
      }
      Json sampler = animation["samplers"][channel["sampler"].get<std::size_t>()];
      const std::vector<float> values = padded_rows(read_floats(document_, sampler["output"], 1),
                                                    own_targets(*node), added_.at(*node).count);
      sampler["output"] =
          out_.add_accessor(describe(kFloat, "SCALAR", values.size()), bytes_of(values));
      channel["sampler"] = animation["samplers"].size();
      animation["samplers"].push_back(std::move(sampler));
    }
  }

  /// Adds the clips from other files. Each replaces any of the character's own that has its name.
  void add_other_clips() {
    Json& json = out_.json();
    while (json["nodes"].size() < scene_.nodes.size()) add_helper(scene_, out_);
    for (std::size_t i = json["animations"].size(); i-- > 0;) {
      const std::string name = clip_name(json["animations"][i].value("name", ""), i);
      if (std::ranges::count(scene_.clips, name, &Clip::name) > 0) json["animations"].erase(i);
    }
    first_clip_ = json["animations"].size();
    for (const Clip& original : scene_.clips) {
      Clip clip = is_kept(context_, original) ? original : Clip();
      for (Channel& channel : clip.channels) {
        const Node& node = scene_.nodes[channel.node];
        if (channel.property != Property::kMorphWeights) {
          if (json["nodes"][channel.node].erase("matrix") == 0) continue;
          copy_members(node_json(node.name, node.transform), {"translation", "rotation", "scale"},
                       json["nodes"][channel.node]);
        } else if (added_.contains(channel.node)) {
          channel.values =
              padded_rows(channel.values, own_targets(channel.node), added_.at(channel.node).count);
        }
      }
      Json animation{{"name", clip.name}};
      add_channels(clip, out_, animation);
      out_.add("animations", std::move(animation));
    }
  }

  void drive(Index node, const AddedTargets& targets, std::span<const std::size_t> places) {
    const std::vector<FrameRef> frame_refs = frame_refs_of(context_.takes);
    for_each_take(
        targets.keys, frame_refs, [&](std::size_t place, std::span<const WeightKey> keys) {
          const Take& take = context_.takes[place];
          const WeightTrack track =
              with_own_weights(scene_, node, take, cloth_track(take, keys, frame_refs));
          Json& animation = out_.json()["animations"][places[place]];
          erase_weight_channels(animation, [&](Index other) { return other == node; });
          const std::size_t input = add_times(track.times, out_);
          const std::size_t output =
              add_weights(track.keys, own_targets(node) + targets.count, context_.packing, out_);
          add_channel(add_sampler(input, output, Interpolation::kLinear, animation), node,
                      Property::kMorphWeights, animation);
        });
  }

  const Document& document_;
  const ExportContext& context_;
  const Scene& scene_;
  const std::map<Index, AddedTargets>& added_;
  Assembler& out_;
  std::size_t first_clip_ = 0;  ///< The animation of the scene's first clip.
};

}  // namespace

std::vector<std::size_t> write_kept_clips(const ExportContext& context,
                                          const std::map<Index, AddedTargets>& added,
                                          Assembler& out) {
  return write_clips_of(*context.source.document, context, added, {}, out);
}

std::vector<std::size_t> write_clips_of(
    const Document& document, const ExportContext& context,
    const std::map<Index, AddedTargets>& added,
    const std::function<void(const Clip*, Json& animation)>& add_more, Assembler& out) {
  return ClipWriter(document, context, added, out).write(add_more);
}

std::shared_ptr<const Document> kept_document(const ExportContext& context) {
  const Character& source = context.source;
  if (!context.packing.drops_clips) return source.document;
  Json json = source.document->json;
  std::vector<bool> is_baked(member(json, "animations").size(), false);
  for (const Take& take : context.takes) {
    const std::size_t place = source.has_own_clips ? animation_of(source, take.clip) : kNoIndex;
    if (place < is_baked.size()) is_baked[place] = true;
  }
  for (std::size_t i = 0; i < is_baked.size(); ++i) {
    if (!is_baked[i]) json["animations"][i]["channels"] = Json::array();
  }
  return compacted(*source.document, std::move(json));
}

std::vector<const Clip*> kept_clips(const ExportContext& context) {
  const std::vector<Clip>& played = context.source.scene.clips;
  std::vector<const Clip*> clips;
  for (const Clip& clip : played) {
    if (is_kept(context, clip)) clips.push_back(&clip);
  }
  for (const Clip& clip : context.source.own_clips) {
    if (is_kept(context, clip) && std::ranges::count(played, clip.name, &Clip::name) == 0) {
      clips.push_back(&clip);
    }
  }
  return clips;
}

std::optional<Index> weighted_node(const Json& channel) {
  const Json& target = member(channel, "target");
  if (member(target, "path") == "weights" && target.contains("node")) return target["node"];
  return std::nullopt;
}

}  // namespace clothbake::gltf
