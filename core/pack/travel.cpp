#include "core/pack/travel.h"

#include <map>

#include "core/base/cancellation.h"
#include "core/pack/morphs.h"
#include "core/scene/bones.h"
#include "core/skin/skinner.h"

namespace clothbake {
namespace {

// Shares of the character's size.
constexpr float kFarTravel = 0.5F;
/// Offsets are multiples of a power of two near this, so that taking them off rounds little.
constexpr float kTravelStep = 1e-3F;

/// Follows the mean of a character's vertices, which is a sum over its bones.
class MeanPlace {
 public:
  void add(const Scene& scene, Index node) {
    const Mesh& mesh = mesh_of(scene, node);
    const std::vector<Index> bones = palette_nodes(scene, node);
    std::vector<DVec4> sums(bones.size(), DVec4(0));
    for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
      for_each_influence(mesh, bones.size(), vertex, [&](Index entry, double weight) {
        sums[entry] += DVec4(mesh.shape.positions[vertex], 1) * weight;
      });
    }
    const Index skin = scene.nodes[node].skin;
    for (std::size_t i = 0; i < bones.size(); ++i) {
      if (sums[i].w == 0) continue;
      sums_.try_emplace(bones[i], 0).first->second +=
          i + 1 < bones.size() ? scene.skins[skin].inverse_bind_matrices[i] * sums[i] : sums[i];
    }
  }

  [[nodiscard]] Vec3 in(const Pose& pose) const {
    DVec4 sum(0);
    for (const auto& [bone, own] : sums_) sum += pose.world[bone] * own;
    return sum.w > 0 ? DVec3(sum) / sum.w : DVec3(0);
  }

 private:
  std::map<Index, DVec4> sums_;
};

float size_of_meshes(const Scene& scene, std::span<const Index> nodes, const Pose& pose) {
  Bounds bounds;
  Shape shape;
  for (const Index node : nodes) {
    const Skinner skinner(scene, node, mesh_of(scene, node));
    skinner.run(skinner.posture(pose), Detail::kPositions, shape);
    include(bounds, bounds_of(shape.positions));
  }
  return diagonal(bounds);
}

Index top_of_tree(const Scene& scene, Index node) {
  while (scene.nodes[node].parent != kNoIndex) node = scene.nodes[node].parent;
  return node;
}

}  // namespace

std::vector<Travel> find_travels(const Scene& scene, std::span<const Index> nodes,
                                 std::span<const Take> takes) {
  // Meshes that no skeleton moves are taken together by the root of their tree.
  const std::vector<Index> rig_of = rig_labels(scene);
  std::map<std::pair<Index, Index>, Travel> characters;
  for (const Index node : nodes) {
    characters[{rig_of[node], rig_of[node] == kNoIndex ? top_of_tree(scene, node) : 0}]
        .nodes.push_back(node);
  }
  std::vector<Travel> travels;
  std::vector<MeanPlace> means(characters.size());
  for (auto& [key, travel] : characters) {
    for (const Index node : travel.nodes) means[travels.size()].add(scene, node);
    travels.push_back(std::move(travel));
  }
  std::vector<Vec3> starts;
  for (const Take& take : takes) {
    for (const double time : std::span(take.times).subspan(take.first_written)) {
      throw_if_cancelled();
      const Pose pose = pose_at(scene, take.clip, time);
      for (std::size_t i = 0; i < means.size(); ++i) {
        if (i == starts.size()) starts.push_back(means[i].in(pose));
        travels[i].offsets.push_back(means[i].in(pose)-starts[i]);
      }
    }
  }
  const Pose stored = stored_pose(scene);
  for (Travel& travel : travels) {
    const float distance = diagonal(bounds_of(travel.offsets));
    const float size = distance > 0 ? size_of_meshes(scene, travel.nodes, stored) : 0;
    if (!std::isnormal(size * kTravelStep) || !std::isfinite(distance) ||
        distance < kFarTravel * size) {
      travel.nodes.clear();
      continue;
    }
    const float step = binary_step(kTravelStep * size);
    for (Vec3& offset : travel.offsets) offset = glm::roundEven(offset / step) * step;
  }
  std::erase_if(travels, [](const Travel& each) { return each.nodes.empty(); });
  return travels;
}

}  // namespace clothbake
