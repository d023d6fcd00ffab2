// Finding a character's nodes in a file of clips.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

struct Match {
  /// For each of the character's nodes, the one in the source that it is to follow, or kNoIndex.
  std::vector<Index> twins;
  /// For each, its scale in the world over its twin's: 0.01 for a rig in centimetres under a scaled
  /// node, with clips in metres.
  std::vector<double> scales;
  double units = 1.0;  ///< The character's units in one of the source's.
  std::vector<std::string> caveats;
  /// Empty, unless the bones have other axes in the two files; then for each node, what follows its
  /// twin's world matrix to give its own.
  std::vector<Matrix> axes;
};

/// The ratio of two transforms' scales if it is one between units of length, and otherwise 1.
double scale_ratio(const Matrix& ours, const Matrix& theirs);

/// Matches bones, and other nodes that the source's clips move, by name; a prefix such as
/// `mixamorig:` may differ. No match at all is an input error, and so are other axes with no
/// pose in common to tell them by.
Match match_nodes(const Scene& source, const Scene& character);

}  // namespace clothbake
