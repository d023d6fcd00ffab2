// Garments that are worn over one another.
#pragma once

#include "core/bake/garment.h"

namespace clothbake {

/// Whether the cloth collides with the other garments of its bake.
inline bool meets_others(const ClothSettings& cloth) {
  return cloth.collide != Collide::kNone || cloth.fabric.self_collision;
}

/// Puts the garments in order from the inside out, and has each meet those before it. The body's
/// upright axis goes through `axis`.
std::vector<Garment> layered(std::vector<Garment> garments, const Vec3& axis);

/// The garments that show on any of `nodes`, or lie under one that does.
std::vector<Garment> needed_garments(std::vector<Garment> garments, std::span<const Index> nodes);

}  // namespace clothbake
