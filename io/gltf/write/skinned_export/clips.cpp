#include "io/gltf/write/skinned_export/clips.h"

#include "core/pack/weight_track.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/read_clip.h"
#include "io/gltf/write/write_morphs.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {
namespace {

/// The node whose morph weights the channel animates, by its path or by KHR_animation_pointer.
std::optional<Index> weighted_node(const Json& channel) {
  const Json& target = member(channel, "target");
  if (member(target, "path") == "weights" && target.contains("node")) return target["node"];
  const Json& pointer =
      member(member(member(target, "extensions"), "KHR_animation_pointer"), "pointer");
  constexpr std::string_view kStart = "/nodes/";
  constexpr std::string_view kEnd = "/weights";
  const std::string text = pointer.is_string() ? pointer.get<std::string>() : "";
  if (!text.starts_with(kStart) || !text.ends_with(kEnd) ||
      text.size() <= kStart.size() + kEnd.size()) {
    return std::nullopt;
  }
  return parse_number<Index>(text.substr(kStart.size(), text.size() - kStart.size() - kEnd.size()));
}

template <class IsUnwanted>
void erase_weight_channels(Json& animation, const IsUnwanted& is_unwanted) {
  if (!animation.contains("channels")) return;
  std::erase_if(animation["channels"].get_ref<Json::array_t&>(), [&](const Json& channel) {
    const std::optional<Index> node = weighted_node(channel);
    return node && is_unwanted(*node);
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

class ClipWriter {
 public:
  ClipWriter(const ExportContext& context, const std::map<Index, AddedTargets>& added,
             Assembler& out)
      : context_(context), scene_(context.source.scene), added_(added), out_(out) {}

  std::vector<std::size_t> write() {
    Json& list = out_.json()["animations"];
    if (list.is_null()) list = Json::array();
    for (Json& animation : list) widen(animation);
    if (!context_.source.has_own_clips) add_other_clips();
    std::vector<std::size_t> places;
    for (const Take& take : context_.takes) places.push_back(animation_of(take));
    for (const auto& [node, targets] : added_) drive(node, targets, places);

    for (std::size_t i = list.size(); i-- > 0;) {
      erase_weight_channels(list[i], [&](Index node) { return is_left_out(node); });
      if (!member(list[i], "channels").empty()) continue;
      list.erase(i);
      for (std::size_t& place : places) {
        if (place >= i && place != kNoIndex) place = place == i ? kNoIndex : place - 1;
      }
    }
    if (list.empty()) out_.json().erase("animations");
    return places;
  }

 private:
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
      const std::vector<float> values =
          padded_rows(read_floats(*context_.source.document, sampler["output"], 1),
                      own_targets(*node), added_.at(*node).count);
      sampler["output"] =
          out_.add_accessor(describe(kFloat, "SCALAR", values.size()), bytes_of(values));
      channel["sampler"] = animation["samplers"].size();
      animation["samplers"].push_back(std::move(sampler));
    }
  }

  /// Inserts a helper node, which the document lacks, between its child and that child's parent.
  void add_helper(Index helper) {
    Json& json = out_.json();
    const auto child =
        std::ranges::find(scene_.nodes, helper, &Node::parent) - scene_.nodes.begin();
    const auto replace_in = [&](Json& holder, const char* list) {
      if (holder.contains(list)) {
        std::replace(holder[list].begin(), holder[list].end(), Json(child), Json(helper));
      }
    };
    for (Json& node : json["nodes"]) replace_in(node, "children");
    for (std::size_t i = 0; i < member(json, "scenes").size(); ++i) {
      replace_in(json["scenes"][i], "nodes");
    }
    out_.add("nodes", {{"name", scene_.nodes[helper].name}, {"children", {child}}});
  }

  /// Adds the clips from other files. Each replaces any of the character's own that has its name.
  void add_other_clips() {
    Json& json = out_.json();
    while (json["nodes"].size() < scene_.nodes.size()) {
      add_helper(static_cast<Index>(json["nodes"].size()));
    }
    for (std::size_t i = json["animations"].size(); i-- > 0;) {
      const std::string name = clip_name(json["animations"][i].value("name", ""), i);
      if (std::ranges::count(scene_.clips, name, &Clip::name) > 0) json["animations"].erase(i);
    }
    first_clip_ = json["animations"].size();
    for (Clip clip : scene_.clips) {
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

  std::size_t animation_of(const Take& take) {
    if (take.clip == nullptr) return out_.add("animations", {{"name", take.name}});
    const auto clip = static_cast<std::size_t>(take.clip - scene_.clips.data());
    if (!context_.source.has_own_clips || !context_.source.document->is_converted) {
      return first_clip_ + clip;
    }
    // The document of a converted model lacks the clips that move nothing.
    if (take.clip->channels.empty()) return out_.add("animations", {{"name", take.name}});
    return static_cast<std::size_t>(std::count_if(
        scene_.clips.data(), take.clip, [](const Clip& each) { return !each.channels.empty(); }));
  }

  void drive(Index node, const AddedTargets& targets, std::span<const std::size_t> places) {
    const std::vector<FrameRef> frame_refs = frame_refs_of(context_.takes);
    for_each_take(targets.keys, frame_refs,
                  [&](std::size_t place, std::span<const WeightKey> keys) {
                    const Take& take = context_.takes[place];
                    const WeightTrack track =
                        with_own_weights(scene_, node, take, cloth_track(take, keys, frame_refs));
                    Json& animation = out_.json()["animations"][places[place]];
                    erase_weight_channels(animation, [&](Index other) { return other == node; });
                    const std::size_t input = add_times(track.times, out_);
                    const std::size_t output =
                        add_weights(track.keys, own_targets(node) + targets.count, out_);
                    add_channel(add_sampler(input, output, Interpolation::kLinear, animation), node,
                                Property::kMorphWeights, animation);
                  });
  }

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
  return ClipWriter(context, added, out).write();
}

}  // namespace clothbake::gltf
