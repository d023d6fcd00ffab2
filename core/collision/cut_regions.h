// Finds the region of cloth that a contour of crossings cuts off from the rest.
#pragma once

#include <optional>

#include "core/collision/contact_search.h"

namespace clothbake {

/// Returns the index of the crossing's edge among those of its mesh.
std::size_t edge_index(const ContactScene& scene, const Crossing& crossing);

/// Describes the cloth on one side of a cut.
struct CutRegion {
  std::size_t size;  ///< The number of its points.
  bool is_in_front;  ///< Whether it is in front of the faces that cut it off.
};

/// Holds the cloths' edges, without those that cross a face.
class CutCloths {
 public:
  /// `scene` must outlive this object.
  CutCloths(const ContactScene& scene, std::span<const Crossing> crossings);

  /// Returns the smaller region beside the edges of `cut` that has no pin. There is none if the cut
  /// is far from closed, or is short for what it would cut off.
  std::optional<CutRegion> region_beside(std::span<const Crossing* const> cut);

 private:
  struct Growth;
  void claim(Index point, Growth& growth);
  void grow(Growth& growth, std::size_t& uncut_edges);

  const ContactScene& scene_;
  std::vector<Index> first_neighbour_;  ///< For each point and one more, an index in `neighbours_`.
  std::vector<Index> neighbours_;
  std::vector<Index> labels_;  ///< For each point, the last region that it was found to be in.
  Index next_label_ = 0;
};

}  // namespace clothbake
