#include "core/decomposition/bone_solver.h"

#include <glm/matrix.hpp>

#include "core/decomposition/rotation_fit.h"

namespace clothbake {
namespace {

/// Returns the rigid transform G with the least Σ |G u - y|², from `target` = Σ y uᵀ and `moment` =
/// Σ u. It starts from `guess`, unless that is null.
BoneTransform rigid_fit(const BoneTransform& target, const DVec4& moment,
                        const BoneTransform* guess) {
  const DVec3 centre = DVec3(moment) / moment.w;
  const glm::dmat3 covariance = glm::dmat3(target) - glm::outerProduct(target[3], centre);
  const glm::dmat3 turn = glm::mat3_cast(
      guess == nullptr ? best_rotation(covariance)
                       : better_rotation(covariance, glm::quat_cast(glm::dmat3(*guess))));
  return {turn[0], turn[1], turn[2], target[3] / moment.w - turn * centre};
}

/// Returns the entry of `list` for `key`, which is added if there is none.
template <class Value>
Value& entry_for(Index key, std::vector<std::pair<Index, Value>>& list) {
  const auto found = std::ranges::find(list, key, &std::pair<Index, Value>::first);
  return found != list.end() ? found->second : list.emplace_back(key, Value(0.0)).second;
}

}  // namespace

BoneSolver::BoneSolver(const RestPoints& rest, const Decomposition& decomposition)
    : places_(rest.places), given_(rest.given_bones), bones_(decomposition.bones - given_) {
  std::vector<std::pair<Index, glm::dvec2>>
      shares;  // Each bone's weight and nearness at one point.
  for (Index point = 0; point < places_.size(); ++point) {
    const PointWeights& own = decomposition.weights[point];
    shares.clear();
    for (const auto& [bone, weight] : own) entry_for(bone, shares) += glm::dvec2(weight);
    for (const Index other : rest.neighbours[point]) {
      for (const auto& [bone, weight] : decomposition.weights[other]) {
        entry_for(bone, shares).y += weight / static_cast<double>(rest.neighbours[point].size());
      }
    }
    const DVec4 place(places_[point], 1);
    const Matrix square = glm::outerProduct(place, place);
    for (const auto& [index, share] : shares) {
      if (index < given_ || share.y == 0) continue;
      Bone& bone = bones_[index - given_];
      bone.members.push_back({point, share.x, share.y});
      bone.moment += (share.x * share.x + kLocality * share.y) * place;
      bone.near_moment += share.y * place;
      for (const auto& [other, weight] : own) {
        if (other != index && share.x * weight > 0) {
          entry_for(other, bone.overlaps) += share.x * weight * square;
        }
      }
    }
  }
  for (Bone& bone : bones_) {
    if (!bone.members.empty()) bone.centre = DVec3(bone.near_moment) / bone.near_moment.w;
  }
}

void BoneSolver::solve(int sweeps, ExampleFrame& frame) const {
  const auto target_of = [&](const Bone& bone, double by_weight, double by_nearness) {
    BoneTransform sum(0.0);
    for (const auto& [point, weight, nearness] : bone.members) {
      const DVec3 place =
          DVec3(frame.points[point]) * (by_weight * weight + by_nearness * nearness);
      for (int i = 0; i < 3; ++i) sum[i] += place * static_cast<double>(places_[point][i]);
      sum[3] += place;
    }
    return sum;
  };
  std::vector<BoneTransform> targets;
  targets.reserve(bones_.size());
  for (const Bone& bone : bones_) {
    targets.push_back(target_of(bone, 1, kLocality));
    if (frame.bones.size() >= given_ + targets.size()) continue;
    frame.bones.push_back(bone.members.empty()
                              ? BoneTransform(1.0)
                              : rigid_fit(target_of(bone, 0, 1), bone.near_moment, nullptr));
  }
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t i = 0; i < bones_.size(); ++i) {
      if (bones_[i].members.empty()) continue;
      BoneTransform rest = targets[i];
      for (const auto& [other, moment] : bones_[i].overlaps) rest -= frame.bones[other] * moment;
      BoneTransform& own = frame.bones[given_ + i];
      own = rigid_fit(rest, bones_[i].moment, &own);
    }
  }
}

}  // namespace clothbake
