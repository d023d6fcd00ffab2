// Finds the body itself, and the cloth that is worn on it rather than hanging from it. The body
// under a garment may have been deleted.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/autosetup/cross_sections.h"
#include "core/geometry/nearest.h"

namespace clothbake {

class WornPoints {
 public:
  /// `character` and `body` must outlive this object.
  WornPoints(const CharacterSurface& character, const BodyLandmarks& body);

  /// Returns for each point whether it is the body, or fits closely round the trunk, the head or a
  /// limb.
  [[nodiscard]] const std::vector<bool>& worn() const { return worn_; }

  /// Returns whether another piece lies just outside the point, and is worn there or goes round
  /// the body. The pieces in `trims` go with the cloth under them, and so do not keep it down. Nor
  /// does an overskirt, which swings with the skirt under it.
  [[nodiscard]] bool is_covered(Index point, const std::map<Index, SurfacePoint>& trims) const;

 private:
  [[nodiscard]] const Vec3& place(Index point) const { return character_.surface.points[point]; }
  [[nodiscard]] bool covers_arm(const Triangle& triangle) const;
  [[nodiscard]] CrossSections sections(const BodyAxis& axis, bool of_arms) const;

  /// Returns the point's distance from the spine, and that of the innermost surface on its line.
  /// The piece `left_out` does not count as a surface.
  [[nodiscard]] std::array<float, 2> radii(Index point, Index left_out = kNoIndex) const;

  /// Returns whether the piece passes between the legs, and round one of them, at the level of
  /// `at`.
  [[nodiscard]] bool wraps_leg(Index piece, const Vec3& at, std::size_t side) const;
  [[nodiscard]] std::set<Index> find_hems() const;
  [[nodiscard]] std::map<Index, float> measure_skirts() const;
  void free_laps();

  [[nodiscard]] bool is_worn(Index point) const;
  [[nodiscard]] bool is_on_trunk(Index point) const;
  [[nodiscard]] bool is_on_leg(Index point, std::size_t side) const;
  [[nodiscard]] bool is_on_arm(Index point) const;
  [[nodiscard]] bool is_on_head(Index point) const;

  const CharacterSurface& character_;
  const BodyLandmarks& body_;
  float torso_;  ///< The height from the hips to the shoulders.
  TriangleTree tree_;
  CrossSections trunk_;
  std::vector<CrossSections> legs_;
  std::vector<CrossSections> arms_;
  std::set<Index> hems_;  ///< The pieces that have foot weights, but are neither feet nor shoes.
  /// For each piece that goes round both thighs together, how far it hangs below the hip joints, as
  /// a share of the body's height.
  std::map<Index, float> skirt_lengths_;
  std::vector<bool> worn_;
};

}  // namespace clothbake
