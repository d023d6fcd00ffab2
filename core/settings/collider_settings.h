// Defines the sphere, capsule and plane colliders that a spec can list. Positions are in metres in
// the bind pose; `ColliderRig` moves them with the skeleton.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Describes a point that is attached to a bone, at `place` + `offset`.
struct BonePoint {
  std::string bone;           ///< The bone's name; empty fixes the point in the world.
  std::optional<Vec3> place;  ///< The position in the bind pose; unset uses the bone's origin.
  Vec3 offset{0};
  /// The bone's node, if it is known. It wins over the name, which two rigs may share.
  Index node = kNoIndex;
};

/// Describes a capsule with a radius in metres at each end. A sphere has two equal ends.
struct CapsuleSettings {
  std::array<BonePoint, 2> ends;
  std::array<float, 2> radii{};
};

struct PlaneSettings {
  BonePoint point;
  Vec3 normal{0, 1, 0};
};

struct ColliderSettings {
  std::string place;  ///< Where the user wrote it, for messages.
  std::variant<CapsuleSettings, PlaneSettings> shape;
  /// Metres. An unset `thickness` or `friction` takes the cloth's value.
  std::optional<float> thickness;
  std::optional<float> friction;
  /// Names or patterns of the cloths that collide with it; empty means all.
  std::vector<std::string> cloths;
  /// Whether it comes from fitting capsules to the body. Fitted colliders apply only to cloth with
  /// `Collide::kCapsules`, and if the spec lists any, the bake fits no others.
  bool is_fitted = false;
};

}  // namespace clothbake
