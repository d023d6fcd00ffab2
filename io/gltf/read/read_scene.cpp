#include "io/gltf/read/read_scene.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/retarget/node_constraints.h"
#include "core/scene/levels.h"
#include "core/scene/pose.h"
#include "core/scene/tree.h"
#include "io/gltf/accessors.h"
#include "io/gltf/constants.h"
#include "io/gltf/levels.h"
#include "io/gltf/read/read_clip.h"
#include "io/gltf/read/read_mesh.h"
#include "io/gltf/vrm.h"

namespace clothbake::gltf {
namespace {

Skin read_skin(const Document& document, const tinygltf::Skin& source) {
  Skin skin{.joints = {source.joints.begin(), source.joints.end()}};
  if (skin.joints.empty()) fail(Fault::kInput, "it has no joints; export the file again");
  skin.inverse_bind_matrices.resize(skin.joints.size(), Matrix(1.0));
  if (source.inverseBindMatrices < 0) return skin;
  const std::vector<float> numbers = read_floats(document, source.inverseBindMatrices, 16);
  if (numbers.size() < 16 * skin.joints.size()) {
    fail(Fault::kInput, "it has {} joints but {} inverse bind matrices; export the file again",
         skin.joints.size(), numbers.size() / 16);
  }
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
    skin.inverse_bind_matrices[joint] = glm::make_mat4(&numbers[16 * joint]);
  }
  return skin;
}

void check_joints(const Scene& scene, const Node& node) {
  const Mesh& mesh = scene.meshes[node.mesh];
  const std::size_t joints = scene.skins[node.skin].joints.size();
  for (std::size_t i = 0; i < mesh.influences.size(); ++i) {
    if (mesh.influences[i].weight == 0 || mesh.influences[i].joint < joints) continue;
    fail(Fault::kInput,
         "vertex {} of mesh {} is weighted to joint {}, but its skin has {} joints; export the "
         "file again",
         i / mesh.influences_per_vertex, in_quotes(node.name), mesh.influences[i].joint, joints);
  }
}

Node read_node(const tinygltf::Model& model, std::size_t index, const Scene& scene) {
  const tinygltf::Node& source = model.nodes[index];
  Node node{.name = source.name.empty() ? fmt::format("node_{}", index) : source.name};
  if (!source.matrix.empty()) node.matrix = glm::make_mat4(source.matrix.data());
  if (!source.translation.empty()) {
    node.transform.translation = glm::make_vec3(source.translation.data());
  }
  if (!source.rotation.empty()) node.transform.rotation = glm::make_vec4(source.rotation.data());
  if (!source.scale.empty()) node.transform.scale = glm::make_vec3(source.scale.data());
  if (source.mesh < 0) return node;

  node.mesh = static_cast<Index>(source.mesh);
  for (const double weight :
       source.weights.empty() ? model.meshes[node.mesh].weights : source.weights) {
    node.morph_weights.push_back(static_cast<float>(weight));
  }
  node.morph_weights.resize(scene.meshes[node.mesh].morph_targets.size());
  if (source.skin < 0) return node;
  node.skin = static_cast<Index>(source.skin);
  check_joints(scene, node);
  return node;
}

/// Sets the parents, and lists the nodes from the roots down.
void link_nodes(const tinygltf::Model& model, Scene& scene) {
  for (Index parent = 0; parent < scene.nodes.size(); ++parent) {
    for (const int index : model.nodes[parent].children) {
      Node& child = at(scene.nodes, index);
      if (child.parent != kNoIndex && child.parent != parent) {
        fail(Fault::kInput, "node {} is a child of both {} and {}; export the file again",
             in_quotes(child.name), in_quotes(scene.nodes[child.parent].name),
             in_quotes(scene.nodes[parent].name));
      }
      child.parent = parent;
    }
  }
  order_nodes(scene);
  std::vector<std::size_t> depths(scene.nodes.size(), 1);
  for (const Index node : scene.parents_first) {
    if (scene.nodes[node].parent != kNoIndex) depths[node] += depths[scene.nodes[node].parent];
    require_at_most(depths[node], kDeepestTree, "or more levels of nodes");
  }
}

/// Returns the index of the wanted or default scene; kNoIndex for a file that has no scene.
Index choose_scene(const tinygltf::Model& model, const std::optional<std::string>& wanted) {
  if (!wanted) {
    return model.scenes.empty() ? kNoIndex : static_cast<Index>(std::max(model.defaultScene, 0));
  }
  std::vector<std::string> names;
  for (const tinygltf::Scene& scene : model.scenes) {
    names.push_back(scene.name.empty() ? std::to_string(names.size()) : scene.name);
  }
  const std::optional<Index> number = parse_number<Index>(*wanted);
  if (number && *number < names.size() && std::ranges::count(names, *wanted) == 0) return *number;
  return static_cast<Index>(find_names(*wanted, names, "scene").front());
}

/// Shows the nodes of the chosen scene; all of them in a file that has no scene.
void show_nodes(const Document& document, Scene& scene, Warnings& warnings) {
  std::vector<bool> is_shown(scene.nodes.size(), scene.source_scene == kNoIndex);
  if (scene.source_scene != kNoIndex) {
    for (const int root : document.model.scenes[scene.source_scene].nodes) {
      is_shown[static_cast<std::size_t>(root)] = true;
    }
  }
  for (const Index index : scene.parents_first) {
    const Node& node = scene.nodes[index];
    if (node.parent != kNoIndex && is_shown[node.parent]) is_shown[index] = true;
    if (!is_shown[index]) continue;
    scene.shown_nodes.push_back(index);
    if (node.mesh == kNoIndex || vertex_count(mesh_of(scene, index)) == 0) continue;
    scene.mesh_nodes.push_back(index);
    if (!document.model.nodes[index].extensions.contains("EXT_mesh_gpu_instancing")) continue;
    warnings.add("{}: mesh {} is baked once, and not at its GPU instances; export it without them",
                 document.path.string(), in_quotes(node.name));
  }
}

void hide_nodes(const Json& json, Scene& scene) {
  for (const Index index : scene.parents_first) {
    Node& node = scene.nodes[index];
    const Json& visibility = member(member(json["nodes"][index], "extensions"), kVisibility);
    node.is_hidden = member(visibility, "visible") == false ||
                     (node.parent != kNoIndex && scene.nodes[node.parent].is_hidden);
  }
}

/// glTF forbids animating a node that has a matrix, but players allow it.
void decompose_animated_nodes(Scene& scene) {
  for (const Clip& clip : scene.clips) {
    for (const Channel& channel : clip.channels) {
      if (channel.property != Property::kMorphWeights) make_animatable(scene.nodes[channel.node]);
    }
  }
}

}  // namespace

Scene read_scene(const Document& document, Warnings& warnings,
                 const std::optional<std::string>& wanted) {
  const tinygltf::Model& model = document.model;
  for (const std::string& caveat : document.caveats) {
    warnings.add("{}: {}", document.path.string(), caveat);
  }
  Scene scene;
  for (const tinygltf::Mesh& mesh : model.meshes) {
    const std::string name = mesh.name.empty() ? "" : fmt::format(" {}", in_quotes(mesh.name));
    scene.meshes.push_back(within(fmt::format("meshes[{}]{}", scene.meshes.size(), name),
                                  [&] { return read_mesh(document, mesh); }));
  }
  for (const tinygltf::Skin& skin : model.skins) {
    scene.skins.push_back(within(fmt::format("skins[{}]", scene.skins.size()),
                                 [&] { return read_skin(document, skin); }));
  }
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    scene.nodes.push_back(read_node(model, node, scene));
  }
  link_nodes(model, scene);
  scene.source_scene = choose_scene(model, wanted);
  show_nodes(document, scene, warnings);
  read_levels(document.json, scene);
  hide_nodes(document.json, scene);
  sort_and_group_mesh_nodes(scene);
  for (std::size_t clip = 0; clip < model.animations.size(); ++clip) {
    scene.clips.push_back(read_clip(document, clip, scene.nodes, warnings));
  }
  decompose_animated_nodes(scene);
  scene.avatar = read_avatar(document.json, scene, warnings);
  bake_node_constraints(scene);
  return scene;
}

}  // namespace clothbake::gltf
