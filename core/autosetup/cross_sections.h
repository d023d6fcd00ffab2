// Cuts a surface square to a limb or the spine, to tell which of its pieces go round it.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "core/autosetup/body_landmarks.h"

namespace clothbake {

/// For each of 24 directions around an axis, the distance to the first surface, or infinity.
using RayFan = std::array<float, 24>;

/// Returns the share of the fan's rays that meet a surface.
float coverage(const RayFan& fan);

/// Returns the distance that `share` of the fan's rays stay within.
float radius_of(const RayFan& fan, double share);

class CrossSections {
 public:
  /// Cuts the `triangles` of `character` at levels that are `spacing` metres apart along `axis`.
  CrossSections(const CharacterSurface& character, std::span<const Triangle> triangles,
                BodyAxis axis, float spacing);

  [[nodiscard]] const BodyAxis& axis() const { return axis_; }

  /// Returns the fan of one piece at the level of `point`. Of the levels on either side of the
  /// point it takes the one that the piece covers more, since a hem lies just past a piece's last.
  [[nodiscard]] const RayFan& fan(const Vec3& point, Index piece) const;

  /// Returns the fan of all pieces together at that level.
  [[nodiscard]] const RayFan& fan(const Vec3& point) const { return fan(point, kNoIndex); }

  /// Returns the number of the ray that points most nearly along `direction`.
  [[nodiscard]] std::size_t ray_along(const Vec3& direction) const;

 private:
  void cut(const std::array<Vec3, 3>& corners, int level, Index piece);

  BodyAxis axis_;
  float spacing_;
  std::array<Vec3, std::tuple_size_v<RayFan>> rays_{};
  RayFan empty_{};
  std::map<std::pair<int, Index>, RayFan> fans_;  ///< By level and piece.
};

}  // namespace clothbake
