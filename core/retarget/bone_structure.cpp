#include "core/retarget/bone_structure.h"

#include "core/base/rotations.h"
#include "core/scene/tree.h"

namespace clothbake {
namespace {

// Lengths are shares of the skeleton's height.
constexpr double kOffCentre = 0.015;  ///< A bone this far from the middle is on one side.
constexpr double kShortestLimb = 0.12;
constexpr double kLargestAsymmetry = 0.08;

/// Finds the limbs on one side of a skeleton, under names such as "UpperArm".
class SideSearch {
 public:
  SideSearch(const Skeleton& skeleton, const DVec3& up, const DVec3& outward)
      : skeleton_(skeleton), places_(skeleton.pose.size()) {
    const glm::dmat3 to_own = glm::transpose(glm::dmat3(outward, up, glm::cross(outward, up)));
    Bounds bounds;
    for (const Index bone : skeleton.bones) {
      places_[bone] = to_own * place_of(skeleton, bone);
      if (skeleton.is_used[bone]) include(bounds, places_[bone]);
    }
    const DVec3 origin((bounds.min.x + bounds.max.x) / 2, bounds.min.y, 0);
    for (const Index bone : skeleton.bones) {
      places_[bone] = (places_[bone] - origin) / static_cast<double>(bounds.max.y - bounds.min.y);
    }
    if (find_leg()) find_arm();
  }

  [[nodiscard]] const HumanBones& found() const { return found_; }

  /// Returns where a limb's joint is, with X outward and Y up.
  [[nodiscard]] DVec3 joint(const std::string& name) const { return places_[found_.at(name)]; }

 private:
  using Chain = std::vector<Index>;

  /// Returns the bones that lead to `bone` on this side.
  [[nodiscard]] Chain chain_to(Index bone) const {
    Chain chain;
    for (; bone != kNoIndex && places_[bone].x > kOffCentre;
         bone = real_parent(*skeleton_.scene, bone)) {
      chain.push_back(bone);
    }
    std::ranges::reverse(chain);
    return chain;
  }

  /// Returns the chain with the highest positive `score`; empty if there is none.
  template <class Score>
  [[nodiscard]] Chain best_chain(const Score& score) const {
    std::pair<double, Chain> best{0.0, {}};
    for (const Index bone : skeleton_.bones) {
      if (!skeleton_.children[bone].empty()) continue;
      Chain chain = chain_to(bone);
      const double own = chain.size() < 2 ? 0 : score(chain);
      if (own > best.first) best = {own, std::move(chain)};
    }
    return best.second;
  }

  [[nodiscard]] double span(Index a, Index b) const {
    return glm::distance(places_[a], places_[b]);
  }
  [[nodiscard]] double height(Index bone) const { return places_[bone].y; }

  /// Returns the low bone nearest to the spot under `knee`, for a foot that hangs from the root.
  [[nodiscard]] Index detached_foot(Index knee) const {
    std::pair<double, Index> best{kDoubleInfinity, kNoIndex};
    for (const Index bone : skeleton_.bones) {
      if (places_[bone].x < kOffCentre || height(bone) > 0.6 * height(knee)) continue;
      if (skeleton_.is_used[bone]) best = std::min(best, {span(bone, knee), bone});
    }
    return best.second;
  }

  bool find_leg() {
    Chain leg = best_chain([&](const Chain& chain) {
      const bool drops = height(chain.front()) - height(chain.back()) > kShortestLimb;
      return drops ? 0.45 - height(chain.back()) : 0;
    });
    if (leg.empty()) return false;
    const double top = height(leg.front());
    const auto is_ankle = [&](Index bone) { return height(bone) < 0.2 * top; };
    if (std::ranges::none_of(leg, is_ankle)) leg.push_back(detached_foot(leg.back()));
    if (leg.back() == kNoIndex) return false;
    const auto ankle = std::min(std::ranges::find_if(leg, is_ankle), leg.end() - 1);
    const auto hip = std::adjacent_find(
        leg.begin(), ankle, [&](Index a, Index b) { return height(a) - height(b) > 0.12 * top; });
    if (ankle - hip < 2) return false;
    found_["UpperLeg"] = *hip;
    found_["LowerLeg"] = *std::ranges::min_element(hip + 1, ankle, {}, [&](Index bone) {
      return std::abs(2 * height(bone) - height(*hip) - height(*ankle));
    });
    found_["Foot"] = *ankle;
    if (ankle + 1 != leg.end()) found_["Toes"] = *(ankle + 1);
    return true;
  }

  /// The wrist is where the fingers branch, or else the end of the last long bone.
  [[nodiscard]] std::size_t wrist_in(const Chain& arm) const {
    double longest = 0.0;
    for (std::size_t i = 1; i < arm.size(); ++i) {
      longest = std::max(longest, span(arm[i - 1], arm[i]));
    }
    std::size_t wrist = 0;
    for (std::size_t i = 2; i < arm.size(); ++i) {
      const bool is_far = span(arm[0], arm[i]) > 0.6 * span(arm[0], arm.back());
      const bool branches = is_far && skeleton_.children[arm[i]].size() >= 3;
      if (span(arm[i - 1], arm[i]) > (branches ? 0.3 : 0.42) * longest) wrist = i;
      if (branches) break;
    }
    return wrist;
  }

  void find_arm() {
    const Chain arm = best_chain([&](const Chain& chain) {
      const bool is_high = height(chain.front()) > joint("UpperLeg").y + kShortestLimb / 2;
      return is_high && chain.size() >= 3 ? places_[chain.back()].x + span(chain[0], chain.back())
                                          : 0;
    });
    const std::size_t wrist = arm.empty() ? 0 : wrist_in(arm);
    double least = kDoubleInfinity;
    for (std::size_t elbow = 1; elbow < wrist; ++elbow) {
      for (std::size_t top = 0; top < elbow; ++top) {
        // The two bones are about equally long, and start at a quarter of the reach.
        const double upper = span(arm[top], arm[elbow]);
        const double lower = span(arm[elbow], arm[wrist]);
        const double start = places_[arm[top]].x / (places_[arm[top]].x + upper + lower);
        const double cost = std::abs(upper / (upper + lower) - 0.52) + std::abs(start - 0.26);
        if (!(cost < least) || upper + lower < kShortestLimb) continue;
        least = cost;
        found_.insert_or_assign("UpperArm", arm[top]);
        found_.insert_or_assign("LowerArm", arm[elbow]);
        found_.insert_or_assign("Hand", arm[wrist]);
      }
    }
    if (found_.contains("UpperArm") && found_["UpperArm"] != arm[0]) found_["Shoulder"] = arm[0];
  }

  const Skeleton& skeleton_;
  std::vector<DVec3> places_;  ///< For each node: X outward, Y from 0 to 1, and Z = X × Y.
  HumanBones found_;
};

/// Returns the limbs if they lie to either side along `across`.
HumanBones limbs_across(const Skeleton& skeleton, const DVec3& up, const DVec3& across) {
  const std::array sides{SideSearch(skeleton, up, across), SideSearch(skeleton, up, -across)};
  for (const char* name : {"UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand"}) {
    if (!sides[0].found().contains(name) || !sides[1].found().contains(name)) return {};
    const DVec3 mirrored = sides[1].joint(name) * DVec3(1, 1, -1);
    if (!(glm::distance(sides[0].joint(name), mirrored) < kLargestAsymmetry)) return {};
  }
  const SideSearch& first = sides[0];
  const double toes =
      first.found().contains("Toes") ? first.joint("Toes").z - first.joint("Foot").z : 0;
  const double knee =
      2 * first.joint("LowerLeg").z - first.joint("UpperLeg").z - first.joint("Foot").z;
  // With no clear sign, the first side is the left.
  const bool is_turned = std::abs(toes) > 0.01 ? toes < 0 : knee < -0.05;
  HumanBones bones;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& [name, node] : sides[is_turned ? 1 - side : side].found()) {
      bones[kSides[side] + name] = node;
    }
  }
  return bones;
}

/// Returns the level direction between the two bones that are furthest apart.
DVec3 widest_direction(const Skeleton& skeleton, const DVec3& up) {
  const auto level = [&](Index from, Index to) {
    const DVec3 way = place_of(skeleton, to) - place_of(skeleton, from);
    return way - up * glm::dot(way, up);
  };
  const auto furthest_from = [&](Index from) {
    return std::ranges::max(skeleton.bones, {}, [&](Index to) {
      return skeleton.is_used[to] ? glm::length(level(from, to)) : 0;
    });
  };
  const Index end = furthest_from(skeleton.bones.front());
  return direction_or(level(end, furthest_from(end)), {1, 0, 0});
}

}  // namespace

HumanBones limbs_by_structure(const Skeleton& skeleton) {
  for (const DVec3& up : {DVec3(0, 1, 0), DVec3(0, 0, 1)}) {
    const DVec3 x(1, 0, 0);
    for (const DVec3& across : {x, glm::cross(up, x), widest_direction(skeleton, up)}) {
      HumanBones bones = limbs_across(skeleton, up, across);
      if (!bones.empty()) return bones;
    }
  }
  return {};
}

}  // namespace clothbake
