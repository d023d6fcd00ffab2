// What a VRM file says about a scene's bones, as plain data. It is empty for any other file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// The node of each bone of a humanoid, by its name in VRM 1.0, such as `leftUpperArm`.
using HumanBones = std::map<std::string, Index>;

/// Turns a node as another one turns or moves, as VRMC_node_constraint defines it.
struct NodeConstraint {
  enum class Kind { kRoll, kAim, kRotation };

  Kind kind = Kind::kRotation;
  Index node = 0;
  Index source = 0;
  DVec3 axis{0.0};  ///< The node's own axis that rolls or aims.
  double weight = 1.0;
};

/// The nodes that one spring swings, each after its parent.
using SpringChain = std::vector<Index>;

struct Avatar {
  HumanBones human_bones;
  std::vector<SpringChain> springs;  ///< In the file's order. A chain may be empty.
  std::vector<NodeConstraint> constraints;
};

}  // namespace clothbake
