// An FBX file's tree of models as the nodes of a scene.
#pragma once

#include <span>

#include "io/fbx/placement.h"

namespace clothbake::fbx {

/// A model's transforms in a clip: one for each of its times, or a single one for all of them.
using Track = std::vector<Transform>;

inline const Transform& sample_of(const Track& track, std::size_t sample) {
  return track[std::min(sample, track.size() - 1)];
}

struct Hierarchy {
  /// The scene's first nodes, depth first. The first of all is the file's root, which converts
  /// its axes and units.
  std::vector<const Object*> models;
  std::vector<Index> parents;
  std::vector<Placement> placements;
  std::map<const Object*, Index> node_of;
};

/// Adds a node for each model, in its stored pose. One with several parents goes under the first.
Hierarchy read_hierarchy(const File& file, Scene& scene);

/// Rewrites the models' tracks for nodes that take their parent's scale in full, as a scene's do.
/// Where that needs a helper to undo an uneven scale, adds it to the scene and its track to the
/// rest.
void resolve_inheritance(const Hierarchy& hierarchy, std::vector<Track>& tracks, Scene& scene,
                         Budget& budget);

}  // namespace clothbake::fbx
