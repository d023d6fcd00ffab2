#include "io/gltf/write/skinned_export/earlier_cloth.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/skin/palette.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/read_scene.h"
#include "io/gltf/validate.h"
#include "io/gltf/write/compact.h"
#include "io/gltf/write/memory_assembler.h"
#include "io/gltf/write/skinned_export/clips.h"
#include "io/gltf/write/skinned_export/meshes.h"

namespace clothbake::gltf {
namespace {

const Json& extra_of(const Json& holder, const char* key) {
  return member(member(holder, "extras"), key);
}

const Json& mesh_extra(const Character& character, Index node, const char* key) {
  return extra_of(character.document->json["meshes"][character.scene.nodes[node].mesh], key);
}

/// Returns whether `name` is `prefix`, and then a number such as `_0012` or `_0012_2`.
bool is_numbered(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) && name.size() >= prefix.size() + 5 &&
         name[prefix.size()] == '_' &&
         name.find_first_not_of("0123456789_", prefix.size()) == std::string_view::npos;
}

/// Returns for each of the node's morph targets whether a bake has added it.
std::vector<bool> cloth_targets(const Character& character, Index node) {
  const Scene& scene = character.scene;
  const Mesh& mesh = mesh_of(scene, node);
  std::vector<bool> is_cloth(mesh.morph_targets.size(), false);
  if (scene.skins.empty() && mesh_extra(character, node, kClothOffsets).is_null()) return is_cloth;
  for (std::size_t i = 0; i < mesh.morph_names.size(); ++i) {
    const auto names_it = [&](const Clip& clip) {
      return is_numbered(mesh.morph_names[i], clip.name);
    };
    is_cloth[i] =
        is_numbered(mesh.morph_names[i], "cloth") || std::ranges::any_of(scene.clips, names_it);
  }
  return is_cloth;
}

/// Keeps the items that `is_kept` marks of the list `key` in `holder`. An empty list is removed.
void keep_items(const std::vector<bool>& is_kept, const char* key, Json& holder) {
  if (!member(holder, key).is_array()) return;
  Json kept;
  for (std::size_t i = 0; i < is_kept.size() && i < holder[key].size(); ++i) {
    if (is_kept[i]) kept.push_back(holder[key][i]);
  }
  holder[key] = std::move(kept);
  if (holder[key].empty()) holder.erase(key);
}

template <class IsUnwanted>
void erase_items(Json& list, const IsUnwanted& is_unwanted) {
  if (list.is_array()) std::erase_if(list.get_ref<Json::array_t&>(), is_unwanted);
}

/// Edits the JSON of a character's document.
class ClothRemover {
 public:
  explicit ClothRemover(const Character& character)
      : character_(character),
        scene_(character.scene),
        json_(out_.json() = character.document->json) {}

  void remove_offsets(Index node, std::span<const std::string> clips) {
    const std::vector<bool> is_cloth = cloth_targets(character_, node);
    if (std::ranges::count(is_cloth, true) == 0) return;
    std::vector<bool> is_kept = is_cloth;
    is_kept.flip();
    std::map<std::size_t, std::vector<float>> tables;  // By animation.
    for (std::size_t i = 0; i < scene_.clips.size(); ++i) {
      const bool is_baked = std::ranges::count(clips, scene_.clips[i].name) > 0;
      const Json* channel = weight_channel(i, node);
      if (channel == nullptr) continue;
      std::vector<float>& table = tables[i] =
          read_floats(*character_.document, sampler_of(i, *channel)["output"], 1);
      for (std::size_t at = 0; at < table.size(); ++at) {
        if (is_baked && is_cloth[at % is_cloth.size()]) table[at] = 0;
        if (table[at] != 0) is_kept[at % is_cloth.size()] = true;
      }
    }
    for (const auto& [animation, table] : tables) rewrite_weights(animation, node, table, is_kept);
    Json& mesh = mesh_at(node, json_);
    for (Json& primitive : mesh["primitives"]) keep_items(is_kept, "targets", primitive);
    keep_items(is_kept, "targetNames", mesh["extras"]);
    keep_items(is_kept, "weights", mesh);
    keep_items(is_kept, "weights", json_["nodes"][node]);
  }

  /// Makes the meshes what they were before, and returns the clips that their bones had cloth in.
  std::set<std::string> remove_bones(std::span<const Index> nodes) {
    std::set<Index> bones;
    for (const Index node : nodes) bones.merge(cloth_bones_of(node));
    std::set<std::string> clips;
    for (const Index node : scene_.mesh_nodes) {
      const std::set<Index> own = cloth_bones_of(node);
      const bool shares_them = std::ranges::find_first_of(own, bones) != own.end();
      if (shares_them || std::ranges::count(nodes, node) > 0) restore_mesh(node, clips);
    }
    for (std::size_t i = 0; i < scene_.clips.size(); ++i) {
      erase_items(json_["animations"][i]["channels"], [&](const Json& channel) {
        const Json& node = member(member(channel, "target"), "node");
        return node.is_number_unsigned() && bones.contains(node);
      });
    }
    // A bone with other nodes or joints after it stays, unused, so that no number changes.
    while (bones.contains(static_cast<Index>(json_["nodes"].size() - 1)) && remove_last_node()) {
    }
    if (!bones.empty()) remove_idle_skin();
    return clips;
  }

  std::shared_ptr<const Document> finish() {
    out_.append(Bytes(1, '\0'));  // A buffer may not be empty.
    out_.close();
    validate(json_);
    const auto edited = extended_document(character_.document, json_, out_.take_buffer());
    return compacted(*edited, edited->json);
  }

 private:
  Json* weight_channel(std::size_t animation, Index node) {
    Json& channels = json_["animations"][animation]["channels"];
    const auto found = std::find_if(channels.begin(), channels.end(),
                                    [&](const Json& each) { return weighted_node(each) == node; });
    return found == channels.end() ? nullptr : &*found;
  }

  Json& sampler_of(std::size_t animation, const Json& channel) {
    return json_["animations"][animation]["samplers"].at(channel["sampler"].get<std::size_t>());
  }

  void rewrite_weights(std::size_t animation, Index node, std::span<const float> table,
                       const std::vector<bool>& is_kept) {
    std::vector<float> kept;
    for (std::size_t at = 0; at < table.size(); ++at) {
      if (is_kept[at % is_kept.size()]) kept.push_back(table[at]);
    }
    if (kept.empty()) {
      return erase_items(json_["animations"][animation]["channels"],
                         [&](const Json& each) { return weighted_node(each) == node; });
    }
    sampler_of(animation, *weight_channel(animation, node))["output"] =
        out_.add_accessor(describe(kFloat, "SCALAR", kept.size()), bytes_of(kept));
  }

  [[nodiscard]] std::set<Index> cloth_bones_of(Index node) const {
    const std::vector<Index> joints = palette_nodes(scene_, node);
    const std::vector<double> totals = total_weights(mesh_of(scene_, node), joints.size());
    std::set<Index> bones;
    for (std::size_t i = 0; i < joints.size(); ++i) {
      if (totals[i] > 0 &&
          extra_of(character_.document->json["nodes"][joints[i]], kClothBone) == true) {
        bones.insert(joints[i]);
      }
    }
    return mesh_extra(character_, node, kClothBones).is_null() ? std::set<Index>() : bones;
  }

  void restore_mesh(Index node, std::set<std::string>& clips) {
    const Json& record = mesh_extra(character_, node, kClothBones);
    const Json& primitives = member(record, "primitives");
    if (!primitives.is_array() || primitives.empty()) return;
    Json& mesh = mesh_at(node, json_);
    if (member(primitives[0], "targets").size() !=
        member(mesh["primitives"][0], "targets").size()) {
      fail(Fault::kInput,
           "mesh {} has changed since its cloth bones were made; bake from the original file",
           in_quotes(scene_.nodes[node].name));
    }
    mesh["primitives"] = primitives;
    json_["nodes"][node].erase("skin");
    copy_members(member(record, "node"), {"skin", "translation", "rotation", "scale", "matrix"},
                 json_["nodes"][node]);
    for (const Json& name : member(record, "clips")) {
      if (name.is_string()) clips.insert(name.get<std::string>());
    }
    mesh["extras"].erase(kClothBones);
  }

  /// Removes the last skin if no node has it, as when it was made for a rigid mesh.
  void remove_idle_skin() {
    const std::size_t last = json_["skins"].size() - 1;
    const auto has_it = [&](const Json& node) { return member(node, "skin") == last; };
    if (std::any_of(json_["nodes"].begin(), json_["nodes"].end(), has_it)) return;
    json_["skins"].erase(last);
    if (last == 0) json_.erase("skins");
  }

  bool remove_last_node() {
    const std::size_t last = json_["nodes"].size() - 1;
    const auto is_inner = [&](const Json& skin) {
      const Json& joints = skin["joints"];
      return std::find(joints.begin(), joints.end(), last) < joints.end() - 1;
    };
    const Index parent = scene_.nodes[last].parent;
    if (parent == kNoIndex || std::any_of(json_["skins"].begin(), json_["skins"].end(), is_inner)) {
      return false;
    }
    const auto is_it = [&](const Json& each) { return each == last; };
    for (Json& skin : json_["skins"]) {
      if (!is_it(skin["joints"].back())) continue;
      erase_items(skin["joints"], is_it);
      json_["accessors"][skin["inverseBindMatrices"].get<std::size_t>()]["count"] =
          skin["joints"].size();
    }
    erase_items(json_["nodes"][parent]["children"], is_it);
    if (json_["nodes"][parent]["children"].empty()) json_["nodes"][parent].erase("children");
    json_["nodes"].erase(last);
    return true;
  }

  const Character& character_;
  const Scene& scene_;
  MemoryAssembler out_;
  Json& json_;
};

}  // namespace

std::vector<Index> nodes_with_baked_cloth(const Character& character) {
  const Json& generator = member(member(character.document->json, "asset"), "generator");
  std::vector<Index> nodes;
  if (character.document->is_converted || !generator.is_string() ||
      !generator.get<std::string>().starts_with("clothbake ")) {
    return nodes;
  }
  std::ranges::copy_if(character.scene.mesh_nodes, std::back_inserter(nodes), [&](Index node) {
    return std::ranges::count(cloth_targets(character, node), true) > 0 ||
           !mesh_extra(character, node, kClothBones).is_null();
  });
  return nodes;
}

std::set<std::string> materials_with_baked_cloth(const Character& character, Index node) {
  const Mesh& mesh = mesh_of(character.scene, node);
  const std::vector<bool> is_cloth = cloth_targets(character, node);
  const std::vector<Index> joints = palette_nodes(character.scene, node);
  const auto is_on_cloth_bone = [&](const Influence& each) {
    return each.weight > 0 && each.joint < joints.size() &&
           extra_of(character.document->json["nodes"][joints[each.joint]], kClothBone) == true;
  };
  std::set<std::string> materials;
  for (const Primitive& primitive : mesh.primitives) {
    const std::size_t width = mesh.influences_per_vertex;
    bool has_cloth = std::ranges::any_of(
        std::span(mesh.influences)
            .subspan(primitive.first_vertex * width, primitive.vertex_count * width),
        is_on_cloth_bone);
    for (std::size_t i = 0; i < is_cloth.size() && !has_cloth; ++i) {
      const std::vector<Vec3>& offsets = mesh.morph_targets[i].positions;
      has_cloth = is_cloth[i] && !offsets.empty() && !is_zero(vertices_of(offsets, primitive));
    }
    if (has_cloth) materials.insert(primitive.material);
  }
  return materials;
}

Character without_baked_cloth(const Character& character, std::span<const Index> nodes,
                              std::span<const std::string> clips, const ReadOptions& options) {
  ClothRemover remover(character);
  const std::set<std::string> on_bones = remover.remove_bones(nodes);
  for (const Index node : nodes) remover.remove_offsets(node, clips);
  Character result{.document = remover.finish(), .files = character.files};
  Warnings told_of_the_input;
  result.scene = read_scene(*result.document, told_of_the_input, options.scene);
  if (!on_bones.empty()) {
    result.earlier_bones = {std::make_shared<Scene>(character.scene),
                            {on_bones.begin(), on_bones.end()}};
  }
  return result;
}

}  // namespace clothbake::gltf
