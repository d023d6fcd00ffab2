// Turns an FBX file's tree of models into scene nodes, and converts FBX's modes of scale
// inheritance to glTF's.
#pragma once

#include <span>

#include "io/fbx/placement.h"

namespace clothbake::fbx {

/// A model's transforms in a clip: one for each sample time, or a single one if it is constant.
using Track = std::vector<Transform>;

inline const Transform& sample_of(const Track& track, std::size_t sample) {
  return track[std::min(sample, track.size() - 1)];
}

/// The file's models. Each vector is indexed by scene node.
struct Hierarchy {
  /// The models behind the scene's first nodes, depth first. Entry 0 is the file's root, whose node
  /// converts the file's axes and units.
  std::vector<const Object*> models;
  std::vector<Index> parents;
  std::vector<Placement> placements;
  std::map<const Object*, Index> node_of;
};

/// Adds a node to `scene` for each model, in its stored pose. A model with several parents goes
/// under the first.
Hierarchy read_hierarchy(const File& file, Scene& scene);

/// Rewrites the models' tracks for scene nodes, which always inherit their parent's full scale.
/// Where undoing a non-uniform scale needs a helper node, adds that to `scene` and its track to
/// `tracks`.
void resolve_inheritance(const Hierarchy& hierarchy, std::vector<Track>& tracks, Scene& scene,
                         Budget& budget);

}  // namespace clothbake::fbx
