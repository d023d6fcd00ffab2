// Defines the sphere, capsule, plane and box colliders that a spec can list. Positions are in
// metres in the bind pose; `ColliderRig` moves them with the skeleton.
#pragma once

#include <memory>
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

struct LimbMorphs;

/// Describes a capsule with a radius in metres at each end. A sphere has two equal ends.
struct CapsuleSettings {
  std::array<BonePoint, 2> ends;
  std::array<float, 2> radii{};
  /// For a capsule that was fitted to a limb with morph targets, that limb; otherwise null.
  std::shared_ptr<const LimbMorphs> limb;
  std::size_t part = 0;  ///< Which of the limb's capsules it is.
};

struct PlaneSettings {
  BonePoint point;
  Vec3 normal{0, 1, 0};
};

/// Describes a box whose sides lie along the axes in the bind pose.
struct BoxSettings {
  BonePoint centre;
  Vec3 size{0};  ///< Its whole width, height and depth in metres.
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
  std::optional<BoxSettings> box;  ///< If it is set, the collider is this box and not `shape`.
};

}  // namespace clothbake
