#include "core/retarget/node_constraints.h"

#include <functional>
#include <glm/matrix.hpp>

#include "core/base/cancellation.h"
#include "core/scene/channels.h"
#include "core/scene/pose.h"

namespace clothbake {
namespace {

/// Returns the constraints with each after those that move its source or its own ancestors.
std::vector<NodeConstraint> in_playing_order(const Scene& scene) {
  std::map<Index, NodeConstraint> waiting;
  for (const NodeConstraint& each : scene.avatar.constraints) waiting[each.node] = each;
  std::vector<NodeConstraint> ordered;
  const std::function<void(Index)> add_from = [&](Index node) {
    for (; node != kNoIndex; node = scene.nodes[node].parent) {
      const auto found = waiting.extract(node);
      if (found.empty()) continue;
      add_from(scene.nodes[node].parent);
      add_from(found.mapped().source);
      ordered.push_back(found.mapped());
    }
  };
  for (const NodeConstraint& each : scene.avatar.constraints) add_from(each.node);
  return ordered;
}

/// Returns the rotation of the constrained node at full weight.
Rotation constrained_rotation(const Scene& scene, const NodeConstraint& constraint,
                              std::span<const Matrix> world) {
  const auto above = [&](Index node) {
    const Index parent = scene.nodes[node].parent;
    return parent == kNoIndex ? Matrix(1.0) : world[parent];
  };
  const auto& [kind, node, source, axis, weight] = constraint;
  const Rotation rest = to_rotation(scene.nodes[node].transform.rotation);
  if (kind == NodeConstraint::Kind::kAim) {
    const DVec3 way(world[source][3] - world[node][3]);
    return rotation_between(rest * axis, glm::conjugate(rotation_of(above(node))) * way) * rest;
  }
  const Rotation source_rest = to_rotation(scene.nodes[source].transform.rotation);
  const Rotation source_now = rotation_of(glm::inverse(above(source)) * world[source]);
  if (kind == NodeConstraint::Kind::kRotation) {
    return rest * glm::conjugate(source_rest) * source_now;
  }
  const Rotation turn = glm::conjugate(rest) * source_now * glm::conjugate(source_rest) * rest;
  return rest * glm::conjugate(rotation_between(axis, turn * axis)) * turn;
}

}  // namespace

void bake_node_constraints(Scene& scene) {
  for (const NodeConstraint& constraint : in_playing_order(scene)) {
    make_animatable(scene.nodes[constraint.node]);
    make_animatable(scene.nodes[constraint.source]);
    for (Clip& clip : scene.clips) {
      const std::vector<double> times = sampling_times(clip);
      std::vector<Transform> track(times.size(), scene.nodes[constraint.node].transform);
      for (std::size_t i = 0; i < times.size(); ++i) {
        throw_if_cancelled();
        const Rotation full =
            constrained_rotation(scene, constraint, pose_at(scene, &clip, times[i]).world);
        track[i].rotation =
            glm::normalize(slerp(track[i].rotation, to_vector(full), constraint.weight));
      }
      std::erase_if(clip.channels, [&](const Channel& each) {
        return each.node == constraint.node && each.property == Property::kRotation;
      });
      add_transform_channels(scene, constraint.node, times, track, clip);
    }
  }
}

}  // namespace clothbake
