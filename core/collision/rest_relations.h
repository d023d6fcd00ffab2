// Records how a mesh lies among the others in the bind shape. Contact needs that only where meshes
// have crossed: it says which crossings to undo, and which way.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Holds the relations of one cloth or collider. Any list may be empty, which says nothing.
struct RestRelations {
  /// For each point, whether it is at a crossing that was modelled in, and is to be left alone.
  std::vector<bool> is_modelled_in;

  Index label = 0;  ///< Tells a cloth from the others in `layer_sides`.
  /// For a piece of this cloth, another cloth's label and a piece of that: 1 if the first piece
  /// lies in front of the second's faces, and -1 if it lies behind them.
  std::map<std::tuple<Index, Index, Index>, float> layer_sides;

  /// For each point of a collider, whether cloth belongs in front of it. If not, cloth stays on
  /// whichever side it is.
  std::vector<bool> is_one_sided;
  /// For each point of a collider, the metres along it from where it is nearest to the cloth's
  /// pins. Cloth that a limb has pierced slides off it the way that this grows.
  std::vector<float> distal;
};

struct ContactBody;

/// Sets the relations among the `cloths`, whose own `relations` are the entries of `relations`.
void relate_cloths(std::span<const ContactBody> cloths, std::span<RestRelations* const> relations);

/// Adds the relations between a cloth and one of its colliders, whose `wearer` must be 0. If
/// `eases_out`, cloth that is merely sunk into the collider does not count as modelled so.
void relate_collider(ContactBody cloth, const ContactBody& collider, bool eases_out,
                     RestRelations& of_cloth, RestRelations& of_collider);

}  // namespace clothbake
