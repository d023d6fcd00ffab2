#include "io/gltf/check_size.h"

#include <algorithm>

#include "core/base/vectors.h"
#include "io/gltf/accessors.h"

namespace clothbake::gltf {
namespace {

std::size_t elements_in(const tinygltf::Model& model, int accessor) {
  return accessor < 0 ? 0 : at(model.accessors, accessor).count;
}

struct MeshSize {
  std::size_t vertices = 0;
  std::size_t bytes_per_vertex = 0;
};

/// Returns a mesh's size once it is read. A scene stores each attribute and morph target for all of
/// a mesh's vertices, even if only one primitive has it.
MeshSize measure(const tinygltf::Model& model, const tinygltf::Mesh& mesh, Budget& budget) {
  MeshSize size;
  std::map<std::pair<std::size_t, std::string>, std::size_t> channels;
  const auto count_channels = [&](std::size_t list, const std::map<std::string, int>& attributes) {
    for (const auto& [name, accessor] : attributes) {
      std::size_t& most = channels[{list, name}];
      most = std::max(most, channel_count(at(model.accessors, accessor)));
    }
  };
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end()) continue;
    const std::size_t vertices = elements_in(model, positions->second);
    size.vertices += vertices;
    const std::size_t corners =
        primitive.indices < 0 ? vertices : elements_in(model, primitive.indices);
    budget.spend(corners,
                 primitive.mode == TINYGLTF_MODE_TRIANGLES ? sizeof(Index) : sizeof(Triangle));
    count_channels(0, primitive.attributes);
    for (std::size_t i = 0; i < primitive.targets.size(); ++i) {
      count_channels(i + 1, primitive.targets[i]);
    }
  }
  for (const auto& [name, count] : channels) size.bytes_per_vertex += count * sizeof(float);
  return size;
}

}  // namespace

void check_size(const tinygltf::Model& model, Budget& budget) {
  require_at_most(model.nodes.size(), kMostNodes, "nodes");
  for (const tinygltf::Skin& skin : model.skins) {
    require_at_most(skin.joints.size(), kMostJoints, "bones in a skin");
    budget.spend(elements_in(model, skin.inverseBindMatrices), sizeof(Matrix));
  }
  // A mesh is baked once for each node that has it, and read even if none does.
  std::vector<std::size_t> uses(model.meshes.size(), 0);
  for (const tinygltf::Node& node : model.nodes) {
    if (node.mesh >= 0) ++at(uses, node.mesh);
  }
  std::size_t vertices = 0;
  for (std::size_t mesh = 0; mesh < uses.size(); ++mesh) {
    const MeshSize size = measure(model, model.meshes[mesh], budget);
    const std::size_t copies = size.vertices * std::max<std::size_t>(uses[mesh], 1);
    vertices += copies;
    require_at_most(vertices, kMostVertices, "or more vertices");
    budget.spend(copies, size.bytes_per_vertex);
  }
  for (const tinygltf::Animation& animation : model.animations) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      if (channel.sampler >= std::ssize(animation.samplers)) continue;
      const tinygltf::AnimationSampler& sampler = at(animation.samplers, channel.sampler);
      budget.spend(elements_in(model, sampler.input), sizeof(float));
      budget.spend(elements_in(model, sampler.output),
                   channel_count(at(model.accessors, sampler.output)) * sizeof(float));
    }
  }
}

}  // namespace clothbake::gltf
