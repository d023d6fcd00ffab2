#include "io/gltf/read_scene.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scene/levels.h"
#include "core/scene/pose.h"
#include "io/gltf/accessors.h"
#include "io/gltf/levels.h"
#include "io/gltf/read_clip.h"
#include "io/gltf/read_mesh.h"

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
  enum class State { kUnseen, kOnPath, kListed };
  std::vector<State> states(scene.nodes.size(), State::kUnseen);
  for (Index start = 0; start < scene.nodes.size(); ++start) {
    std::vector<Index> path;
    for (Index node = start; node != kNoIndex && states[node] != State::kListed;
         node = scene.nodes[node].parent) {
      if (states[node] == State::kOnPath) {
        fail(Fault::kInput, "node {} is its own ancestor, in a cycle; export the file again",
             in_quotes(scene.nodes[node].name));
      }
      states[node] = State::kOnPath;
      path.push_back(node);
    }
    for (const Index node : path) states[node] = State::kListed;
    scene.parents_first.insert(scene.parents_first.end(), path.rbegin(), path.rend());
  }
}

/// The mesh nodes of the default scene; all of them in a file that has no scene.
std::vector<Index> shown_meshes(const tinygltf::Model& model, const Scene& scene) {
  std::vector<bool> is_shown(scene.nodes.size(), model.scenes.empty());
  if (!model.scenes.empty()) {
    for (const int root : at(model.scenes, std::max(model.defaultScene, 0)).nodes) {
      is_shown[static_cast<std::size_t>(root)] = true;
    }
  }
  std::vector<Index> shown;
  for (const Index index : scene.parents_first) {
    const Node& node = scene.nodes[index];
    if (node.parent != kNoIndex && is_shown[node.parent]) is_shown[index] = true;
    if (is_shown[index] && node.mesh != kNoIndex && vertex_count(mesh_of(scene, index)) > 0) {
      shown.push_back(index);
    }
  }

  if (shown.empty()) {
    fail(Fault::kInput, "its default scene has no mesh; export it with the character's meshes");
  }
  return shown;
}

/// glTF forbids animating a node that has a matrix, but players allow it.
void decompose_animated_nodes(Scene& scene) {
  for (const Clip& clip : scene.clips) {
    for (const Channel& channel : clip.channels) {
      Node& node = scene.nodes[channel.node];
      if (!node.matrix || channel.property == Property::kMorphWeights) continue;
      node.transform = decompose(*node.matrix);
      node.matrix.reset();
    }
  }
}

}  // namespace

Scene read_scene(const Document& document, Warnings& warnings) {
  const tinygltf::Model& model = document.model;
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
  scene.mesh_nodes = shown_meshes(model, scene);
  read_levels(document.json, scene);
  std::ranges::sort(scene.mesh_nodes, [&](Index a, Index b) {
    return std::tie(scene.nodes[a].name, a) < std::tie(scene.nodes[b].name, b);
  });
  group_levels_by_name(scene);
  for (std::size_t clip = 0; clip < model.animations.size(); ++clip) {
    scene.clips.push_back(read_clip(document, clip, scene.nodes, warnings));
  }
  decompose_animated_nodes(scene);
  return scene;
}

}  // namespace clothbake::gltf
