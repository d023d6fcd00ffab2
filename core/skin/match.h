// Matches a character's nodes to those of a separate animation file (the source), and finds how the
// two differ in units and bone axes. It is the first step of retargeting.
#pragma once

#include "core/scene/scene.h"

namespace clothbake {

/// The correspondence between a character's nodes and a source's.
struct Match {
  /// For each of the character's nodes, the source node that it follows (its twin), or kNoIndex.
  std::vector<Index> twins;
  /// For each of the character's nodes, its world scale divided by its twin's. That is 0.01 for a
  /// rig in centimetres under a scaled node, with clips in metres.
  std::vector<double> scales;
  double units = 1.0;                ///< The length of one source unit, in the character's units.
  std::vector<std::string> caveats;  ///< Messages that list the bones with no match.
  /// For each of the character's nodes, the matrix to multiply its twin's world matrix by, on the
  /// right, to get its own. Empty if the bones have the same axes in both files.
  std::vector<Matrix> axes;
};

/// Returns the ratio of two units of length that is near `ratio`: 1, a power of ten, or that of an
/// inch to a metre.
double unit_ratio(double ratio);

/// Returns each character node's twin, by name. Nodes that share a name pair up in order, meshes
/// with meshes first. Exact names are tried before names without their prefixes.
std::vector<Index> namesakes(const Scene& source, const Scene& character);

/// Returns whether the namesakes have the same axes, or share a pose to convert those by.
bool has_convertible_axes(const Scene& source, const Scene& character);

/// Returns the ratio of two transforms' scales, snapped to a ratio of length units (a power of ten,
/// or inches to metres). Returns 1 if it is too near 1 to be a change of units.
double scale_ratio(const Matrix& ours, const Matrix& theirs);

/// Matches bones, and other nodes that the source's clips move, by name; a prefix such as
/// `mixamorig:` may differ. Throws an input error if nothing matches, or if the bone axes differ
/// and the files share no pose from which to derive the conversion.
Match match_nodes(const Scene& source, const Scene& character);

}  // namespace clothbake
