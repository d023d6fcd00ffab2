#include "core/scene/pose.h"

#include <algorithm>

namespace clothbake {
namespace {

/// A moment between two keys of a channel.
class Sample {
 public:
  /// The time is rounded as the keys are, so that a step on a frame takes effect on that frame.
  Sample(const Channel& channel, double time)
      : channel_(channel), width_(channel.values.size() / channel.times.size()) {
    const std::vector<float>& times = channel.times;
    const auto after = std::ranges::upper_bound(times, static_cast<float>(time));
    next_ = std::min(static_cast<std::size_t>(after - times.begin()), times.size() - 1);
    key_ = after == times.begin() || after == times.end() ? next_ : next_ - 1;
    span_ = static_cast<double>(times[next_]) - times[key_];
    if (span_ > 0 && channel.interpolation != Interpolation::kStep) {
      share_ = std::clamp((time - times[key_]) / span_, 0.0, 1.0);
    }
  }

  [[nodiscard]] double number(std::size_t i) const {
    const double t = share_;
    if (channel_.interpolation != Interpolation::kCubicSpline) {
      return at(key_, i) + (at(next_, i) - at(key_, i)) * t;
    }
    const std::size_t set = width_ / 3;
    const double arrived = t * t * (3 - 2 * t);
    const double slopes = (1 - t) * at(key_, 2 * set + i) - t * at(next_, i);
    return (1 - arrived) * at(key_, set + i) + arrived * at(next_, set + i) +
           span_ * t * (1 - t) * slopes;
  }

  [[nodiscard]] DVec3 vector() const { return {number(0), number(1), number(2)}; }

  [[nodiscard]] DVec4 rotation() const {
    if (channel_.interpolation != Interpolation::kLinear) return {vector(), number(3)};
    const auto key_rotation = [&](std::size_t key) {
      return DVec4(at(key, 0), at(key, 1), at(key, 2), at(key, 3));
    };
    // Its length does not matter, since `local_matrix` normalises it.
    return slerp(key_rotation(key_), key_rotation(next_), share_);
  }

 private:
  [[nodiscard]] double at(std::size_t key, std::size_t i) const {
    return channel_.values[key * width_ + i];
  }

  const Channel& channel_;
  std::size_t width_;
  std::size_t key_ = 0;
  std::size_t next_ = 0;
  double span_ = 0.0;
  double share_ = 0.0;
};

void apply(const Channel& channel, double time, Transform& transform, std::vector<float>& weights) {
  const Sample sample(channel, time);
  switch (channel.property) {
    case Property::kTranslation:
      transform.translation = sample.vector();
      break;
    case Property::kRotation:
      transform.rotation = sample.rotation();
      break;
    case Property::kScale:
      transform.scale = sample.vector();
      break;
    case Property::kMorphWeights:
      for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = static_cast<float>(sample.number(i));
      }
      break;
  }
}

}  // namespace

Matrix local_matrix(const Node& node, const Transform& transform) {
  if (node.matrix) return *node.matrix;
  Matrix matrix = glm::mat4_cast(to_rotation(transform.rotation));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
  matrix[3] = DVec4(transform.translation, 1.0);
  return matrix;
}

Transform decompose(const Matrix& matrix) {
  Transform transform{.translation = matrix[3]};
  glm::dmat3 turn(matrix);
  for (int axis = 0; axis < 3; ++axis) transform.scale[axis] = glm::length(turn[axis]);
  const double volume = glm::determinant(turn);
  if (volume == 0) return transform;
  if (volume < 0) transform.scale.x = -transform.scale.x;
  for (int axis = 0; axis < 3; ++axis) turn[axis] /= transform.scale[axis];
  transform.rotation = to_vector(glm::quat_cast(turn));
  return transform;
}

void make_animatable(Node& node) {
  if (node.matrix) node.transform = decompose(*node.matrix);
  node.matrix.reset();
}

Pose pose_at(const Scene& scene, const Clip* clip, double time) {
  Pose pose;
  std::vector<Transform> transforms;
  for (const Node& node : scene.nodes) {
    transforms.push_back(node.transform);
    pose.morph_weights.push_back(node.morph_weights);
  }
  if (clip != nullptr) {
    for (const Channel& channel : clip->channels) {
      apply(channel, time, transforms[channel.node], pose.morph_weights[channel.node]);
    }
  }
  pose.world.resize(scene.nodes.size());
  for (const Index index : scene.parents_first) {
    const Node& node = scene.nodes[index];
    const Matrix local = local_matrix(node, transforms[index]);
    pose.world[index] = node.parent == kNoIndex ? local : pose.world[node.parent] * local;
  }
  return pose;
}

}  // namespace clothbake
