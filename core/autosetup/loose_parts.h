// Finds what hangs loose on the characters of a scene: all that is not worn, that hangs down from
// where it is held, and that is long enough to swing. This is the `loose` map.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/maps/map_spec.h"

namespace clothbake {

/// What hangs loose in one mesh node.
struct LooseParts {
  /// For each vertex, the distance along the cloth from where it is held, in metres; 0 if it is
  /// held.
  std::vector<float> distances;
  float body_height = 0.0F;  ///< Of its wearer, in metres; 0 unless that is a character with legs.
  /// Whether it is surely cloth. A closed shape that fills its node may as well be a prop.
  bool is_sure = false;
  bool surrounds_body = false;  ///< Whether it goes round the body like a skirt, or a limb.
  std::vector<float> hair;      ///< For each vertex, 1 if it hangs loose from the head, and else 0.
  Index carrier = kNoIndex;     ///< The node that it is only a trim of, if any.
  std::set<Index> sewn_to;      ///< The other nodes that its loose cloth is sewn to.
  float below_hips = 0.0F;      ///< How many metres it hangs below the hip joints.
  bool is_layered = false;      ///< Whether much of it lies over or under other loose cloth.
  std::set<Index> outer_layers;  ///< The other nodes whose loose cloth covers much of it.
};

/// Returns the loose parts of each mesh node, except for coarser LODs.
std::map<Index, LooseParts> find_loose_parts(const Scene& scene, double metres_per_unit);

/// Returns the source of a `loose` map, which has the `values` of each node's parts. Its copies
/// share one analysis of each scene.
LooseSource loose_source(std::vector<float> LooseParts::*values = &LooseParts::distances);

}  // namespace clothbake
