// Takes a character's travel out of its frames, to be played by its nodes. Players that cull a mesh
// by the box of its base shape would else hide one whose morph targets carry it away.
#pragma once

#include "core/frames/takes.h"

namespace clothbake {

/// One character's travel.
struct Travel {
  std::vector<Index> nodes;  ///< Its mesh nodes.
  /// For each written frame of all takes, how far it is from where it was in the first.
  std::vector<Vec3> offsets;
};

/// Returns the travel of those characters among the mesh `nodes` that go far, for their size.
std::vector<Travel> find_travels(const Scene& scene, std::span<const Index> nodes,
                                 std::span<const Take> takes);

}  // namespace clothbake
