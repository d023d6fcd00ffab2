// Finds the closed volumes in a cloth, such as a bunch of hair or a padded hem, and the struts
// across them that keep them from collapsing.
#pragma once

#include "core/cloth/cloth_model.h"

namespace clothbake {

/// Joins two particles on opposite sides of a closed volume, at their distance in the rest shape.
using Strut = std::array<Index, 2>;

/// Returns the struts between the model's points. A volume counts as closed if it has no opening,
/// or if it is slender and has only one, whose rim is pinned.
std::vector<Strut> find_struts(const ClothModel& model);

}  // namespace clothbake
