#include "io/gltf/write/skinned_export/write_bones.h"

#include "core/decomposition/full_skin.h"
#include "io/gltf/constants.h"
#include "io/gltf/document.h"
#include "io/gltf/write/encode_primitive.h"
#include "io/gltf/write/skinned_export/meshes.h"
#include "io/gltf/write/write_nodes.h"

namespace clothbake::gltf {
namespace {

/// Gives the node's primitives the weights of its mesh in `scene`.
void replace_weights(const Scene& scene, Index node, Assembler& out) {
  const Mesh& mesh = mesh_of(scene, node);
  for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
    Json& attributes = mesh_at(node, out.json())["primitives"][i]["attributes"];
    std::erase_if(attributes.get_ref<Json::object_t&>(), [](const auto& each) {
      return each.first.starts_with("JOINTS_") || each.first.starts_with("WEIGHTS_");
    });
    if (mesh.primitives[i].vertex_count > 0) {
      add_influences(mesh, mesh.primitives[i], {}, out, attributes);
    }
  }
}

void add_bone_nodes(const Scene& rig, const Scene& fitted, Assembler& out) {
  Json& nodes = out.json()["nodes"];
  while (nodes.size() < rig.nodes.size()) add_helper(rig, out);
  for (const Node& bone : std::span(fitted.nodes).subspan(rig.nodes.size())) {
    Json json = node_json(bone.name, bone.transform);
    json["extras"][kClothBone] = true;
    const std::size_t index = out.add("nodes", std::move(json));
    nodes[bone.parent]["children"].push_back(index);
  }
}

}  // namespace

LinearRig linear_rig(const ExportContext& context, std::span<const Index> nodes) {
  LinearRig rig{context.source.scene};
  Scene& scene = rig.scene;
  // The document of a converted model has further joints, for vertices without weights.
  const std::vector<tinygltf::Skin>& skins = context.source.document->model.skins;
  for (std::size_t i = 0; i < skins.size(); ++i) {
    for (const int joint : std::span(skins[i].joints).subspan(scene.skins[i].joints.size())) {
      scene.skins[i].joints.push_back(static_cast<Index>(joint));
      scene.skins[i].inverse_bind_matrices.emplace_back(1.0);
    }
  }
  for (const Index node : nodes) {
    scene.nodes[node].mesh = static_cast<Index>(scene.meshes.size());
    scene.nodes[node].method = SkinMethod::kLinear;
    scene.meshes.emplace_back(kept_mesh(context, node)).rest_weights.clear();
    if (give_full_skin(node, scene)) rig.moved.insert(node);
  }
  scene.clips.clear();
  return rig;
}

void write_cloth_bones(const ExportContext& context, const LinearRig& rig, const Scene& fitted,
                       std::span<const Index> nodes, std::span<const std::string> clips,
                       Assembler& out) {
  Json& json = out.json();
  add_bone_nodes(rig.scene, fitted, out);
  for (const Index node : nodes) {
    Json record{{"primitives", mesh_at(node, json)["primitives"]}, {"clips", clips}};
    copy_members(json["nodes"][node], {"skin", "translation", "rotation", "scale", "matrix"},
                 record["node"]);
    give_own_mesh(context, node, out);
    if (rig.moved.contains(node)) {
      rewrite_mesh(mesh_of(rig.scene, node), node, kNoIndex, out);
      // A skinned mesh ignores its node's transform, which only its children still need.
      for (const char* key : {"translation", "rotation", "scale", "matrix"}) {
        if (!json["nodes"][node].contains("children")) json["nodes"][node].erase(key);
      }
    }
    json["nodes"][node]["skin"] = fitted.nodes[node].skin;
    replace_weights(fitted, node, out);
    Json& extras = mesh_at(node, json)["extras"];
    if (extras.is_null() || extras.is_object()) extras[kClothBones] = record;
  }
  for (std::size_t i = 0; i < fitted.skins.size(); ++i) {
    const std::vector<Index>& joints = fitted.skins[i].joints;
    Json& skin = json["skins"][i];
    if (member(skin, "joints").size() == joints.size()) continue;
    skin.update(skin_json(fitted.skins[i], out));
    const auto is_under_root = [&](Index joint) {
      return is_at_or_under(fitted, joint, skin["skeleton"]);
    };
    if (skin.contains("skeleton") && !std::ranges::all_of(joints, is_under_root)) {
      skin.erase("skeleton");
    }
  }
}

void add_bone_channels(const Clip& tracks, Assembler& out, Json& animation) {
  std::map<std::vector<float>, std::size_t> inputs;
  for (const Channel& channel : tracks.channels) {
    const auto [input, is_new] = inputs.try_emplace(channel.times);
    if (is_new) input->second = add_times(channel.times, out);
    Json accessor = describe(kFloat, "VEC3", channel.times.size());
    if (channel.property == Property::kRotation) {
      std::vector<std::int16_t> shorts(channel.values.size());
      std::ranges::transform(channel.values, shorts.begin(), [](float each) {
        return static_cast<std::int16_t>(
            std::rint(each * std::numeric_limits<std::int16_t>::max()));
      });
      accessor.update({{"componentType", kShort}, {"type", "VEC4"}, {"normalized", true}});
      out.pool(bytes_of(shorts), {4 * sizeof(std::int16_t)}, accessor);
    } else {
      out.pool(bytes_of(channel.values), {sizeof(Vec3)}, accessor);
    }
    add_channel(add_sampler(input->second, out.add("accessors", std::move(accessor)),
                            Interpolation::kLinear, animation),
                channel.node, channel.property, animation);
  }
}

}  // namespace clothbake::gltf
