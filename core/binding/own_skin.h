// Joins a garment that has a skin of its own to a character's skeleton, by bone name or, between
// humanoids, by role.
#pragma once

#include "core/binding/wearer.h"

namespace clothbake {

/// How the bones of a garment's file correspond to a character's.
struct JoinedSkeleton {
  /// For each of the garment's nodes, the character's bone that matches it or, if there is none,
  /// that of the nearest node above it that has one. It may be kNoIndex.
  std::vector<Index> bone_of;
  /// For each of the garment's nodes, the move that takes what it carries from the garment's bind
  /// shape to the character's, in the scene's units.
  std::vector<Matrix> moves;
  Matrix placement{1.0};       ///< The change of units and axes that those moves include.
  DVec3 travel{0.0};           ///< How far the joints move on average, beyond that change.
  std::vector<Index> lacking;  ///< The garment's bones that have weight and no match.
};

/// Returns none if the bones that match carry little of the garment. `is_offered` marks the
/// character's nodes that it may join, and `human` has their roles.
std::optional<JoinedSkeleton> join_skeletons(const Scene& garment, const Scene& character,
                                             const std::vector<bool>& is_offered,
                                             const HumanBones& human);

}  // namespace clothbake
