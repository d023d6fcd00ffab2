// Colliders as a spec gives them. Places are metres in the bind pose.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// A point that a bone carries.
struct BonePoint {
  std::string bone;           ///< Empty: it stays where it is in the world.
  std::optional<Vec3> place;  ///< Unset: the bone's own.
  Vec3 offset{0};
};

/// A sphere has the same two ends.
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
  std::optional<float> thickness;  ///< Like `friction`, the cloth's own if it is unset.
  std::optional<float> friction;
  std::vector<std::string> cloths;  ///< Names or patterns of those that it is for. Empty: all.
  /// Whether it is part of a fit that was written out. Those count only for cloth that collides
  /// with capsules, and then no others are fitted.
  bool is_fitted = false;
};

}  // namespace clothbake
