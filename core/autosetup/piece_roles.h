// Tells what holds up each connected piece of a character: its own top edge, a pole, or a larger
// piece that it is a trim of.
#pragma once

#include <map>
#include <vector>

#include "core/autosetup/character_surface.h"
#include "core/geometry/nearest.h"

namespace clothbake {

/// Pieces touch if they are this near, as a share of the character's height.
constexpr float kTrimGap = 0.012F;

/// Returns for each point of a trim the nearest place on the larger piece that carries it. A trim,
/// such as a button or a pocket, lies on that piece nearly all over, or is a narrow border along
/// its loose cloth. `size` is the
/// character's height, and `worn` marks the points that are the body or are worn on it.
std::map<Index, SurfacePoint> find_trims(const CharacterSurface& character, float size,
                                         const std::vector<bool>& worn);

/// Returns the points by which each piece hangs from its top; see `attached_points`. If
/// `hangs_from_props`, a piece with an edge that runs along another piece, as a flag's does along
/// its pole, hangs from that edge instead.
std::vector<bool> fastened_points(const CharacterSurface& character, const Vec3& axis,
                                  bool hangs_from_props);

}  // namespace clothbake
