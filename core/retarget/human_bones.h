// The bones of a humanoid, under the names that VRM 1.0 gives them.
#pragma once

#include <array>
#include <span>
#include <string>

#include "core/scene/avatar.h"

namespace clothbake {

inline const std::array<std::string, 2> kSides{"left", "right"};
inline const std::array<std::string, 3> kSpineBones{"spine", "chest", "upperChest"};
inline const std::array<std::string, 5> kFingers{"Thumb", "Index", "Middle", "Ring", "Little"};

struct HumanBone {
  std::string name;
  std::string parent;  ///< Empty for the hips.
  std::string aim;     ///< For a long bone of a limb, the bone at its far end; else empty.
  DVec3 in_t_pose{0};  ///< Its direction then, with X to the left and Y up.
};

/// Returns all bones of a humanoid, each after its parent.
std::span<const HumanBone> human_bone_table();

/// Returns the name of a finger's bone number `joint`, from 0 to 2.
std::string finger_bone(const std::string& side, const std::string& finger, std::size_t joint);

/// Returns the node of the bone called `name`, or kNoIndex.
inline Index node_of(const HumanBones& bones, const std::string& name) {
  const auto found = bones.find(name);
  return found == bones.end() ? kNoIndex : found->second;
}

/// Returns the name of the human bone that `node` is; empty if it is none.
std::string human_name(const HumanBones& bones, Index node);

/// Returns the nearest of the `bones` above the bone called `name` in a humanoid, or kNoIndex.
Index human_parent(const HumanBones& bones, const std::string& name);

/// Returns whether both legs are there down to the feet, and both arms down to the elbows.
bool has_limbs(const HumanBones& bones);

}  // namespace clothbake
